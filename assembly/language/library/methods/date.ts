export function toJSON(this: Date): string {
  return this.toISOString();
}

export function valueOf(this: Date): number {
  return this.getTime();
}
