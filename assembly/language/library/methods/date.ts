export function toJSON(this: Date): string {
  return this.toISOString();
}

export function valueOf(this: Date): number {
  return this.getTime();
}

// The console has no time zone.

export function getFullYear(this: Date): i32 {
  return this.getUTCFullYear();
}

export function getMonth(this: Date): i32 {
  return this.getUTCMonth();
}

export function getDate(this: Date): i32 {
  return this.getUTCDate();
}

export function getDay(this: Date): i32 {
  return this.getUTCDay();
}

export function getHours(this: Date): i32 {
  return this.getUTCHours();
}

export function getMinutes(this: Date): i32 {
  return this.getUTCMinutes();
}

export function getSeconds(this: Date): i32 {
  return this.getUTCSeconds();
}

export function getMilliseconds(this: Date): i32 {
  return this.getUTCMilliseconds();
}
