#include "common/sim/neighbours.h"

typedef struct {
    unsigned first, count;
} Span;

static unsigned strip_at(float place_m) {
    const float furthest = 1 << 21;
    return (unsigned)((clampf(place_m, -furthest, furthest) + furthest) / NEIGHBOUR_STRIP_M);
}

static Span span_of(Vec2 centre, int axis, float radius_m) {
    float middle = axis == 0 ? centre.x : centre.y;
    unsigned first = strip_at(middle - radius_m), count = strip_at(middle + radius_m) - first + 1;
    return (Span){first, count < NEIGHBOUR_STRIPS ? count : NEIGHBOUR_STRIPS};
}

void neighbours_add(Neighbours *neighbours, int index, Vec2 centre, float radius_m) {
    for (int axis = 0; axis < 2; axis++) {
        Span span = span_of(centre, axis, radius_m);
        for (unsigned i = 0; i < span.count; i++)
            neighbours->strips[axis][(span.first + i) % NEIGHBOUR_STRIPS] |= UINT64_C(1) << index;
    }
}

uint64_t neighbours_find(const Neighbours *neighbours, Vec2 centre, float radius_m) {
    uint64_t found[2] = {0, 0};
    for (int axis = 0; axis < 2; axis++) {
        Span span = span_of(centre, axis, radius_m);
        for (unsigned i = 0; i < span.count; i++)
            found[axis] |= neighbours->strips[axis][(span.first + i) % NEIGHBOUR_STRIPS];
    }
    return found[0] & found[1];
}
