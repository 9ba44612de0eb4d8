#include "client/audio/synth.h"

#include "common/base/memory.h"
#include "common/base/random.h"

static Clip clip_create(float seconds) {
    int count = round_to_int(seconds * SOUND_HZ);
    return (Clip){memory_alloc((size_t)count, sizeof(float)), count};
}

static Clip normalised(Clip clip) {
    float peak = 1e-6f;
    for (int i = 0; i < clip.count; i++)
        peak = maxf(peak, fabsf(clip.samples[i]));
    for (int i = 0; i < clip.count; i++)
        clip.samples[i] /= peak;
    return clip;
}

/* Noise through a resonance. With a decay time it is a blow; with none it lasts. */
typedef struct {
    float hz, sharpness, level;
    float decay_s;
    float pulse_hz; /* if not 0, it throbs at this rate */
} Band;

static void add_band(Clip clip, Band band, uint64_t seed) {
    /* A state-variable filter, run round the clip twice so that its end leads into its start. */
    float step = 2 * sinf(PI * band.hz / SOUND_HZ), low = 0, middle = 0;
    float level = band.level / sqrtf(band.hz * band.sharpness);
    float fade = band.decay_s > 0 ? expf(-1 / (band.decay_s * SOUND_HZ)) : 1;
    for (int pass = 0; pass < 2; pass++) {
        Random random = {seed};
        for (int i = 0; i < clip.count; i++) {
            low += step * middle;
            middle += step * (random_between(&random, -1, 1) - low - middle / band.sharpness);
            if (pass == 0)
                continue;
            float throb = 1 - fmodf(band.pulse_hz * i / SOUND_HZ, 1);
            clip.samples[i] += middle * level * throb * throb;
            level *= fade;
        }
    }
}

typedef struct {
    float hz, start_s, length_s;
} Note;

static void add_note(Clip clip, Note note) {
    int first = (int)(note.start_s * SOUND_HZ);
    for (int i = first; i < mini(clip.count, first + (int)(note.length_s * SOUND_HZ)); i++) {
        float t = (float)(i - first) / SOUND_HZ, phase = 2 * PI * note.hz * t;
        float envelope =
            smoothstepf(0, 0.004f, t) * smoothstepf(note.length_s, 0.5f * note.length_s, t);
        clip.samples[i] += envelope * (sinf(phase) + 0.18f * sinf(3 * phase));
    }
}

static const struct {
    float seconds;
    Band bands[4];
    Note notes[3];
} recipes[SOUND_KINDS] = {
    [SOUND_SQUEAL] = {1.5f, {{930, 70, 1}, {1410, 60, 0.6f}, {1880, 50, 0.35f}, {700, 1, 0.25f}}},
    [SOUND_KERB] = {0.5f, {{85, 3, 1, .pulse_hz = 36}, {320, 2, 0.5f, .pulse_hz = 36}}},
    [SOUND_GRASS] = {1, {{70, 1, 1}, {1500, 0.7f, 0.22f}}},
    [SOUND_GRAVEL] =
        {1, {{110, 1, 1}, {900, 1, 0.8f, .pulse_hz = 53}, {3200, 1, 0.7f, .pulse_hz = 89}}},
    [SOUND_SPRAY] = {1, {{4200, 0.9f, 1}, {1200, 0.7f, 0.5f}}},
    [SOUND_WIND] = {2, {{130, 0.7f, 1}, {620, 0.9f, 0.5f}}},
    [SOUND_NITRO] = {1, {{150, 1.5f, 1, .pulse_hz = 27}, {2600, 1.2f, 0.55f}}},
    [SOUND_IMPACT] = {0.7f,
                      {{70, 2, 1, 0.1f},
                       {420, 4, 0.6f, 0.07f},
                       {2300, 1, 0.45f, 0.06f},
                       {1270, 25, 0.15f, 0.12f}}},
    [SOUND_COUNT_DOWN] = {0.3f, .notes = {{587, 0, 0.3f}}},
    [SOUND_GO] = {0.8f, .notes = {{1175, 0, 0.8f}}},
    [SOUND_LAP] = {0.5f, .notes = {{880, 0, 0.15f}, {1109, 0.09f, 0.15f}, {1319, 0.18f, 0.3f}}},
    [SOUND_CLICK] = {0.04f, .notes = {{1319, 0, 0.04f}}},
};

Clip synth_sound(Sound sound) {
    Clip clip = clip_create(recipes[sound].seconds);
    for (int i = 0; i < COUNT_OF(recipes->bands) && recipes[sound].bands[i].hz > 0; i++)
        add_band(clip, recipes[sound].bands[i], 4 * (uint64_t)sound + (uint64_t)i);
    for (int i = 0; i < COUNT_OF(recipes->notes); i++)
        add_note(clip, recipes[sound].notes[i]);
    return normalised(clip);
}

enum {
    CYCLE_SAMPLES = SOUND_HZ * 120 / SYNTH_ENGINE_RPM, /* two turns, in which all cylinders fire */
    ENGINE_CYCLES = 24,
    ENGINE_ORDERS = 110,
};

/* The note is the firing rate and its multiples. Cylinders that differ a little add the orders
 * between them, which are an engine's growl: most of all in a cross-plane V8. */
static float order_strength(int order, int cylinders, bool pulling, Random *random) {
    float harmonic = (float)order / cylinders, chance = random_between(random, 0.3f, 1);
    float strength = order % cylinders == 0       ? 1
                     : 2 * order % cylinders == 0 ? 0.42f
                                                  : chance * (cylinders == 8 ? 0.34f : 0.16f);
    return strength * (harmonic < 1 ? sqrtf(harmonic) : powf(harmonic, pulling ? -1.05f : -2));
}

Clip synth_engine(int cylinders, bool pulling) {
    float sine[CYCLE_SAMPLES], cycle[CYCLE_SAMPLES] = {0};
    for (int i = 0; i < CYCLE_SAMPLES; i++)
        sine[i] = sinf(2 * PI * i / CYCLE_SAMPLES);
    Random random = {(uint64_t)cylinders};
    for (int order = 1; order <= ENGINE_ORDERS; order++) {
        float strength = order_strength(order, cylinders, pulling, &random);
        int phase = order % cylinders ? random_below(&random, CYCLE_SAMPLES) : 0;
        for (int i = 0; i < CYCLE_SAMPLES; i++)
            cycle[i] += strength * sine[(order * i + phase) % CYCLE_SAMPLES];
    }
    /* The rush of gas comes in puffs, and no two cycles burn quite alike. */
    Clip clip = clip_create((float)(ENGINE_CYCLES * CYCLE_SAMPLES) / SOUND_HZ);
    add_band(
        clip,
        (Band){1300, 0.8f, pulling ? 150 : 60, .pulse_hz = cylinders * SYNTH_ENGINE_RPM / 120.0f},
        1);
    for (int i = 0; i < clip.count; i++) {
        float burn = 1 + 0.14f * noise_at(1, (float)i / CYCLE_SAMPLES, 0, ENGINE_CYCLES, 1);
        float pressure = 0.5f * (burn * cycle[i % CYCLE_SAMPLES] + clip.samples[i]);
        clip.samples[i] = pressure / (1 + (pulling ? 0.7f : 0.2f) * fabsf(pressure));
    }
    return normalised(clip);
}
