const spots = new Map<string, { x: i32; y: i32 }>();
spots.set("a", { x: 1, y: 2 });
console.log(spots.get("a").y);
