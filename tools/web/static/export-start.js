// Not a module, since a browser loads none from a file:// address, and this must still say why.
(function () {
  function explain(text) {
    const message = document.getElementById("message");
    message.textContent = text;
    message.hidden = false;
  }

  /** Whether this page came from the browser's cache, and the server has a later export. A reload has already asked. */
  async function isOutdated() {
    if (performance.getEntriesByType("navigation")[0]?.type === "reload") return false;
    const latest = await (await fetch(location.href, { cache: "no-cache" })).text();
    const { rom, player } = document.body.dataset;
    return latest.includes("data-rom") && !(latest.includes(rom) && latest.includes(player));
  }

  if (location.protocol === "file:") {
    explain(
      "A browser will not run this game straight from a folder. Put the folder on a web server, " +
        "or open its .gba file in an emulator such as mGBA.",
    );
  } else if (typeof WebAssembly !== "object") {
    explain("This game needs WebAssembly, which this browser lacks or has switched off.");
  } else {
    isOutdated()
      .catch(() => false)
      .then((outdated) => (outdated ? location.reload() : import("./export/main.js").then((page) => page.start())))
      .catch((error) => explain(`The game could not start. ${error.message}`));
  }
})();
