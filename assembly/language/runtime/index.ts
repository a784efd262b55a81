// What the compiler's own code calls, where a game uses something that JavaScript has and AssemblyScript lacks.
export { finishPendingWork } from "../../system/pending-work";
export { Cell, Closure, TemporaryCell, TemporaryClosure, TemporaryCopy } from "./closures";
export { AsyncCoroutine, answer, answerWithThrown } from "./async-generators";
export { Coroutine, Frame, close, delegate } from "./coroutines";
export { caught, currentSite, failAt, failUncaught, raise, rethrow, siteOfCaught, unwind } from "./exceptions";
export { floatText, loggedFloatText } from "./float-text";
export {
  ceilDivide,
  failAbsent,
  floorDivide,
  isInt32,
  ratio,
  roundDivide,
  toInt32,
  clampedByte,
  whole,
  wholeInRange,
  wholeLong,
} from "./numbers";
export { Future, Task, awaitAtTopLevel, awaitGuarded, awaitValue, rejectWithCaught, startTask } from "./promises";
export { Dictionary, clearsOf, entriesOf, hashOfKey, keyAt, nextEntry, valueAt } from "./tables";
export {
  Either,
  Foreign,
  Undefined,
  Value,
  boxFixed,
  boxFloat,
  boxInteger,
  boxLong,
  boxRecord,
  classIdOf,
  classOf,
  defined,
  failType,
  fixedIn,
  floatIn,
  holeAsUndefined,
  integerIn,
  isNullish,
  isNumber,
  isObject,
  isSame,
  isTruthy,
  longIn,
  notNull,
  recordIn,
} from "./value";
