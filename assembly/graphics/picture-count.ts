/** The number of the picture being drawn. Unlike the frame count, it stands still in `waitForFrame`. */
export let pictureNumber: i32 = 1;

export function countPicture(): void {
  pictureNumber++;
}
