let hash = -1;
console.log((hash >>> 0) % 10);
console.log(1 << 31);
