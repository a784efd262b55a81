// Music, recorded or from a tracker module, with effects over it, recorded or from the Game Boy's channels.

import { Button, Envelope, Fixed, Playback, audio, input, screen, tones } from "cartwright";
import { music, sounds } from "./assets";

const HELP =
  "A: chime (Left and Right pan it)\nB: hold for an engine\nL: jump\nR: crash\nStart: pause the music\nSelect: change the music";

let engine = Playback.none;
let revs: Fixed = 1;

audio.playMusic(music.theme, 60);
tones.square1.envelope = Envelope.FadeOut;

while (true) {
  if (input.justPressed(Button.A)) audio.play(sounds.chime, 0.5, input.x);

  if (input.justPressed(Button.B)) engine = audio.loop(sounds.engine, 0.4);
  revs = input.held(Button.B) ? min<Fixed>(revs + 0.01, 2) : 1;
  if (input.held(Button.B)) engine.setPitch(revs);
  else engine.stop();

  if (input.justPressed(Button.L)) tones.square1.sweep(300, 900, 15);
  if (input.justPressed(Button.R)) tones.noise.play(4000, 45);

  if (input.justPressed(Button.Start)) {
    if (audio.musicPaused) audio.resumeMusic();
    else audio.pauseMusic();
  }
  if (input.justPressed(Button.Select)) audio.playMusic(audio.music == music.theme ? music.stroll : music.theme);

  screen.text(HELP, 16, 16);
  screen.commit();
}
