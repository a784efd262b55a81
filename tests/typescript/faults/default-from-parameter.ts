function area(width: i32, height = width * 2) {
  return width * height;
}
console.log(area(2));
