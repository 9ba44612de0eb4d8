/* The real circuits beside the checkout, and the trials that computer drivers must pass on them. */
#pragma once

#include "common/base/path.h"
#include "tests/support/bot_race.h"

enum { REAL_CIRCUITS = 6 };
extern const char *const real_circuits[REAL_CIRCUITS];

typedef enum { AS_PUBLISHED, MIRRORED, REVERSED, VARIANT_COUNT } Variant;
extern const char *const variant_names[VARIANT_COUNT];

typedef struct {
    Vec2 position;
    float right_m, left_m; /* 0 for a racing line */
} CircuitPoint;

typedef ARRAY(CircuitPoint) CircuitPoints;

/* Reads `folder`/`name`.csv, where the folder is "tracks" or "racelines". False if it is absent. */
bool real_circuit_read(const char *folder, const char *name, CircuitPoints *points);

/* Writes a copy of a circuit to the scratch folder, and measures its polyline. */
bool real_circuit_copy(const char *name, Variant variant, Path *path, double *polyline_m);

typedef struct {
    int finished, resets;
    int contacts;    /* between cars */
    int without_lap; /* cars with no valid lap */
    double slowest;  /* the worst of the cars' best laps, over a lone bot's in the same car */
    double length_m;
} Trial;

/* Races the field, and then one bot alone in each kind of car. */
Trial trial_run(BotRaceOptions options);

/* The flying lap of a point mass along a published racing line, on the level: it has the car's
 * grip in a friction ellipse, its drive and its drag, and loses nothing to gear changes. */
double point_mass_lap_s(const CircuitPoints *line, const CarModel *model);

/* The flying lap of a lone bot of the highest skill. Like the point mass, it has no nitro. */
double best_bot_lap_s(const char *track, const char *car);
