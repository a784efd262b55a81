import { crash } from "../hardware/runtime";
import { claimTimers, releaseTimer } from "../system/timers";

// runtime/link-port.c and runtime/link-protocol.c
declare function openLink(timer: i32): void;
declare function closeLink(): void;
declare function linkPlayer(): i32;
declare function linkIsConnected(player: i32): boolean;
declare function linkSend(message: i32): boolean;
declare function linkWaiting(player: i32): i32;
declare function linkReceive(player: i32): i32;

const PLAYERS = 4;

function checkPlayer(player: i32): void {
  if (<u32>player >= <u32>PLAYERS) crash("There is no player %d: a link has players 0 to %d", player, PLAYERS - 1, 0);
}

/** Two to four consoles joined by link cables. Each message reaches every other console once, in order and intact. */
class Link {
  private constructor() {}

  private static timer: i32 = 0;

  /** Starts looking for other consoles, which may come and go from then on. It takes one of three hardware timers. */
  static open(): void {
    if (Link.timer != 0) return;
    Link.timer = claimTimers(1);
    openLink(Link.timer);
  }

  /** Leaves the link, with any messages that are still on their way, and gives the timer back. */
  static close(): void {
    if (Link.timer == 0) return;
    closeLink();
    releaseTimer(Link.timer);
    Link.timer = 0;
  }

  /** This console's place on the cable, from 0 to 3. It is 0 until another console has been heard. */
  static get player(): i32 {
    return linkPlayer();
  }

  /** The consoles that are connected, with this one. */
  static get playerCount(): i32 {
    let count = 0;
    for (let player = 0; player < PLAYERS; player++) if (Link.connected(player)) count++;
    return count;
  }

  /**
   * Whether `player` is this console or is in touch with it. A player that has been silent for a second is lost. It can
   * return only once this or `playerCount` has reported the loss. Its unread messages go on waiting.
   */
  static connected(player: i32): boolean {
    checkPlayer(player);
    return linkIsConnected(player) || player == linkPlayer();
  }

  /** Sends to all the other players. False, with nothing sent, if there are none or 31 messages are still on their way. */
  static send(message: i32): boolean {
    return linkSend(message);
  }

  /** How many messages from `player` are ready for `receive`. At 32, the sender has to wait. */
  static waiting(player: i32): i32 {
    checkPlayer(player);
    return linkWaiting(player);
  }

  /** Takes the oldest waiting message from `player`. */
  static receive(player: i32): i32 {
    if (Link.waiting(player) == 0)
      crash("No message from player %d is waiting: check link.waiting first", player, 0, 0);
    return linkReceive(player);
  }
}

// Its members are static because an object would add its class to every game.
export { Link as link };
