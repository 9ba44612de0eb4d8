/* Inputs of any size for benchmarks, drawn from a seed rather than designed. Each is a file in the
 * scratch folder. */
#pragma once

#include "common/base/path.h"

/* A circuit CSV that winds about a ring, with a bend every few hundred metres. */
Path workload_circuit(int length_km, int points);

/* A track scene with that many more entities: cones to hit, materials and groups. The group
 * "field" holds a tenth of them. */
Path workload_scene(int entities);

/* An OBJ file of nearly flat ground, with no normals. */
Path workload_model(int triangles);

typedef struct {
    Path path;
    double duration_s;
    int cars;
} Recorded;

/* A race of bots on a wet night, as chicane-server records it. */
Recorded workload_race(const char *track, int cars, int laps);

static inline double recorded_car_s(const Recorded *race) {
    return race->cars * race->duration_s;
}
