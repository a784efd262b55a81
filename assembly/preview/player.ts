// The program in the preview of a sound or of music. Like viewer.ts, it is compiled once.

import { enableAdpcm, enableSongs, enableToneSongs } from "cartwright/assembly/assets/features";
import { Button, MixRate, Music, audio, input, screen } from "cartwright";
import { read32 } from "cartwright/hardware";

/** Where tools/preview/append-assets.ts writes the address of the `Programme`. */
const PROGRAMME_POINTER: usize = 0x08020000;

@unmanaged
class Programme {
  readonly music!: Music;
  readonly rate!: MixRate;
  readonly loops!: boolean;
}

function start(music: Music, loops: boolean): void {
  if (loops) audio.playMusic(music);
  else audio.playMusicOnce(music);
}

enableAdpcm();
enableSongs();
enableToneSongs();
const programme = changetype<Programme>(<usize>read32(PROGRAMME_POINTER));
audio.mixRate = programme.rate;
start(programme.music, programme.loops);
while (true) {
  if (input.justPressed(Button.A | Button.B)) start(programme.music, input.justPressed(Button.B));
  if (input.justPressed(Button.Start)) {
    if (audio.musicPaused) audio.resumeMusic();
    else audio.pauseMusic();
  }
  screen.text(audio.musicPaused ? "Paused" : audio.music ? "Playing" : "Ended", 16, 16);
  screen.text("A: play once\nB: loop\nStart: pause", 16, 48);
  screen.commit();
}
