/* generate_music FOLDER: plays the menus' theme into theme.ogg. */
#include <stdio.h>

#include "client/video/movie.h"
#include "common/base/file.h"
#include "common/base/memory.h"
#include "common/base/random.h"

enum {
    STEP_FRAMES = MOVIE_SOUND_HZ * 15 / 120, /* a sixteenth note at 120 beats a minute */
    BAR_STEPS = 16,
    BARS = 24,
    SONG_FRAMES = BARS * BAR_STEPS * STEP_FRAMES,
};

typedef struct {
    float left, right;
} Sample;

/* Sawtooth waves through a filter that closes as the note goes on; or, with no pitch, noise. */
typedef struct {
    float level, attack_s, decay_s;
    float bright_hz, dark_hz, closing_s;
    float detune; /* between its left and right waves */
    float drop;   /* a drum starts this many times higher, and is a sine */
    float echo;
    bool is_noise; /* then the filter takes away the low notes instead */
} Instrument;

static const Instrument pad = {0.045f, 0.4f, 4, 1100, 1500, 1, 0.004f};
static const Instrument bass = {0.2f, 0.004f, 0.3f, 1300, 220, 0.06f};
static const Instrument pluck = {0.075f, 0.002f, 0.12f, 4500, 700, 0.07f, 0.002f, .echo = 0.45f};
static const Instrument lead = {0.085f, 0.015f, 1.4f, 3600, 1800, 0.3f, 0.003f, .echo = 0.35f};
static const Instrument kick = {0.42f, 0.001f, 0.11f, 3000, 3000, 1, .drop = 3};
static const Instrument snare = {0.15f, 0.001f, 0.07f, 900, 900, 1, .is_noise = true};
static const Instrument hat = {0.06f, 0.001f, 0.02f, 7000, 7000, 1, .is_noise = true};

/* `note` is a MIDI number. The song loops: what rings on past its end comes in at its start. */
static void play(Sample *song, const Instrument *voice, int step, int steps, int note) {
    const float release_s = 0.04f, held_s = (float)(steps * STEP_FRAMES) / MOVIE_SOUND_HZ;
    float hz = 440 * exp2f((note - 69) / 12.0f), phases[2] = {0}, filtered[2][2] = {{0}};
    Random random = {(uint64_t)step};
    for (int i = 0; i < (held_s + release_s) * MOVIE_SOUND_HZ; i++) {
        float t = (float)i / MOVIE_SOUND_HZ, out[2];
        float level = voice->level * minf(t / voice->attack_s, 1) * expf(-t / voice->decay_s) *
                      smoothstepf(held_s + release_s, held_s, t);
        float opening =
            1 -
            expf(-2 * PI * lerpf(voice->dark_hz, voice->bright_hz, expf(-t / voice->closing_s)) /
                 MOVIE_SOUND_HZ);
        for (int side = 0; side < 2; side++) {
            phases[side] +=
                hz *
                (1 + (side ? voice->detune : -voice->detune) + voice->drop * expf(-t / 0.02f)) /
                MOVIE_SOUND_HZ;
            phases[side] -= floorf(phases[side]);
            float wave = voice->is_noise   ? random_between(&random, -1, 1)
                         : voice->drop > 0 ? sinf(2 * PI * phases[side])
                                           : 2 * phases[side] - 1;
            float *stage = filtered[side];
            stage[0] += opening * (wave - stage[0]);
            stage[1] += opening * (stage[0] - stage[1]);
            out[side] = level * (voice->is_noise ? wave - stage[0] : stage[1]);
        }
        /* Echoes fall three steps apart, and cross from side to side. */
        for (int echo = 0; echo < (voice->echo > 0 ? 4 : 1); echo++) {
            Sample *sample = &song[((step + 3 * echo) * STEP_FRAMES + i) % SONG_FRAMES];
            sample->left += out[0] * (echo % 2 ? 0.2f : 1);
            sample->right += out[1] * (echo == 2 ? 0.2f : 1);
            out[0] *= voice->echo;
            out[1] *= voice->echo;
        }
    }
}

/* Eight bars in D minor, three times: alone, with drums, and with the tune. */
static void play_bar(Sample *song, int bar) {
    static const int chords[8][3] = {{62, 65, 69}, {62, 65, 70}, {60, 65, 69}, {60, 64, 67},
                                     {62, 65, 69}, {62, 67, 70}, {62, 65, 70}, {61, 64, 69}};
    static const int roots[8] = {38, 34, 41, 36, 38, 31, 34, 33};
    static const int tune[8][4] = {{74, 77, 81, 79}, {77, 74, 77, 82}, {81, 77, 72, 77},
                                   {79, 76, 72, 76}, {74, 81, 86, 84}, {82, 79, 74, 79},
                                   {77, 82, 81, 77}, {76, 73, 76, 81}};
    static const int tune_steps[5] = {0, 6, 10, 12, 16}, arpeggio[8] = {0, 2, 1, 2, 0, 1, 2, 1};
    const int *chord = chords[bar % 8], first = bar * BAR_STEPS;
    for (int i = 0; i < 3; i++)
        play(song, &pad, first, BAR_STEPS, chord[i] - 12);
    for (int step = 0; step < BAR_STEPS; step++) {
        if (step % 2 == 0 || bar >= 4)
            play(song, &pluck, first + step, 1,
                 chord[arpeggio[step % 8]] + (step % 3 == 0 ? 12 : 0));
        if (step % 2 == 0 && bar >= 4)
            play(song, &bass, first + step, 1, roots[bar % 8] + (step % 8 == 6 ? 12 : 0));
        if (bar >= 8 && step % 2 == 0)
            play(song, step % 4 ? &hat : &kick, first + step, 3, 31);
        if (bar >= 8 && (step % 8 == 4 || (bar % 8 == 7 && step > 12)))
            play(song, &snare, first + step, 3, 0);
    }
    for (int i = 0; bar >= 16 && i < 4; i++)
        play(song, &lead, first + tune_steps[i], tune_steps[i + 1] - tune_steps[i],
             tune[bar % 8][i]);
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "Usage: %s FOLDER\n", argv[0]);
        return 2;
    }
    Sample *song = memory_alloc(SONG_FRAMES, sizeof *song);
    int16_t(*pcm)[2] = memory_alloc(SONG_FRAMES, sizeof *pcm);
    for (int bar = 0; bar < BARS; bar++)
        play_bar(song, bar);
    for (int i = 0; i < SONG_FRAMES; i++) {
        pcm[i][0] = (int16_t)(INT16_MAX * tanhf(song[i].left));
        pcm[i][1] = (int16_t)(INT16_MAX * tanhf(song[i].right));
    }
    Error error;
    MovieWriter *writer =
        file_make_folder(argv[1], &error)
            ? movie_writer_open(path_join(argv[1], "theme.ogg").text, (MovieFormat){0}, &error)
            : NULL;
    bool ok = writer && movie_writer_sound(writer, pcm[0], SONG_FRAMES, &error) &&
              movie_writer_finish(writer, &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.text);
    movie_writer_free(writer);
    free(song);
    free(pcm);
    return !ok;
}
