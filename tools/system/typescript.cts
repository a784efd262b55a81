// To import a CommonJS file, Node first scans it for exports. For TypeScript's that takes three times as long as loading it.
import ts = require("typescript");

export = ts;
