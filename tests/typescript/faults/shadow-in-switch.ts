let last = 0;
function run(): void {
  let n = 1;
  [0, 1].forEach((i) => {
    if (i >= 0) {
      switch (i) {
        case 0:
          const n = 7;
          last = n;
      }
      n += 10;
    }
    last = n;
  });
  console.log(n);
}
run();
