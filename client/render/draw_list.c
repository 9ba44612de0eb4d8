#include "client/render/draw_list.h"

/* Rises with the distance, in steps of under 1%. */
static uint64_t distance_key(float distance_m) {
    return rank_key(distance_m) >> 15;
}

static bool is_drawn_farthest_first(Phase phase) {
    return phase == PHASE_GLASS || phase == PHASE_FADING;
}

/* Brings together what can be joined. Glass must keep its exact order, and what fades is joined
 * only within about a fifth of its distance. */
static uint64_t joining_order(const Batch *batch) {
    uint64_t likeness = (uint64_t)(batch->piece_id & 0xfffff) << 17 |
                        (batch->material->id & 0xfff) << 5 | batch->marks << 1 | batch->mirrored;
    uint64_t depth =
        distance_key(batch->distance_m) ^ (is_drawn_farthest_first(batch->phase) ? 0xffff : 0);
    int free_bits = batch->phase == PHASE_GLASS ? 0 : batch->phase == PHASE_FADING ? 6 : 16;
    return (uint64_t)batch->phase << 53 | ((depth >> free_bits) << 37 | likeness) << free_bits |
           depth % (1u << free_bits);
}

static bool can_join(const Batch *a, const Batch *b) {
    return a->piece_id == b->piece_id && a->mesh.first_index == b->mesh.first_index &&
           a->material == b->material && a->phase == b->phase && a->marks == b->marks &&
           a->mirrored == b->mirrored && a->moves == b->moves;
}

static const Rank *rank_batches(Ranking *ranking, const Batch *batches, int count,
                                uint64_t (*order)(const Batch *batch)) {
    ranking->ranks.count = 0;
    Rank *ranks = ARRAY_EXTEND(ranking->ranks, count);
    for (int i = 0; i < count; i++)
        ranks[i] = (Rank){order(&batches[i]), i};
    ranking_sort(ranking);
    return ranking->ranks.items;
}

static void join_batches(DrawList *list) {
    const Gathered *gathered = &list->gathered;
    int count = gathered->batches.count;
    const Rank *ranks = rank_batches(&list->ranking, gathered->batches.items, count, joining_order);
    list->joined.count = list->instances.count = 0;
    Instance *instances = ARRAY_EXTEND(list->instances, count);
    Batch *last = NULL;
    for (int i = 0; i < count; i++) {
        const Batch *batch = &gathered->batches.items[ranks[i].index];
        instances[i] = gathered->instances.items[ranks[i].index];
        if (!last || !can_join(last, batch)) {
            last = ARRAY_PUSH(list->joined);
            *last = *batch;
            last->first = i;
        }
        last->count++;
    }
}

/* Batches that agree in this mostly take the same program. What has more marks is nearer, and what
 * is glossy is a car's outside, so those go first and hide the rest. */
static uint64_t program_likeness(const Batch *batch) {
    const Material *material = &batch->material->values;
    return (~batch->marks & 0xf) << 3 | (material->alpha == ALPHA_CUTOUT) << 2 |
           (batch->material->layers[LAYER_STANDARD].image != NULL) << 1 |
           (material->layers[LAYER_REFLECTION].strength == 0);
}

/* Opaque batches go outward in rings that double in width, and by material within a ring, so that
 * programs change seldom. The ground goes after the rest, which nearly all stands on it, and water
 * last. */
static uint64_t drawing_order(const Batch *batch) {
    const Material *material = &batch->material->values;
    uint64_t rank = 0;
    if (batch->phase == PHASE_DECALS) {
        rank = (uint64_t)material->decal << 32 | batch->material->id;
    } else if (!is_drawn_farthest_first(batch->phase)) {
        uint64_t ring = distance_key(batch->distance_m + 40) >> 8;
        uint64_t layer = material->kind == MATERIAL_OBJECT  ? 0
                         : material->kind == MATERIAL_WATER ? 31
                                                            : 16 - material->kind - material->decal;
        rank = layer << 50 | ring << 40 | program_likeness(batch) << 32 | batch->material->id;
    }
    return (uint64_t)batch->phase << 60 | rank;
}

void draw_list_fill(DrawList *list, const Stage *stage, const Gather *gather) {
    list->flipped = gather->lens->flipped;
    gather_pieces(&list->gathered, stage, gather);
    join_batches(list);
    const Rank *ranks =
        rank_batches(&list->ranking, list->joined.items, list->joined.count, drawing_order);
    list->batches.count = 0;
    for (int i = 0; i < list->joined.count; i++)
        *ARRAY_PUSH(list->batches) = list->joined.items[ranks[i].index];
    device_set_instances(stage->device, list->instances.items, list->instances.count);
}

void draw_list_draw(const DrawList *list, Device *device, const Batch *batch, bool both_sides) {
    if (both_sides || batch->material->values.two_sided)
        glDisable(GL_CULL_FACE);
    else
        glEnable(GL_CULL_FACE);
    glFrontFace(list->flipped != batch->mirrored ? GL_CW : GL_CCW);
    device_draw_mesh(device, &batch->mesh, batch->first, batch->count);
}

void draw_list_free(DrawList *list) {
    free(list->batches.items);
    gathered_free(&list->gathered);
    free(list->joined.items);
    free(list->instances.items);
    ranking_free(&list->ranking);
}
