#include "common/scene/history.h"

#include <string.h>

#include "common/scene/store.h"

/* An entity as it was at some step. Its texts and rows are the scene's, which never frees them. */
typedef struct {
    Entity *entity;
    Entity state; /* `values` points at a copy */
} Version;

/* A step is a series of these, in the order of the list. */
typedef struct {
    int step;
    int index;                     /* in the list that the step leaves */
    const Version *before, *after; /* NULL where one is added or removed */
} Change;

typedef ARRAY(const Version *) Versions;

struct SceneHistory {
    Scene *scene;
    Arena arena;
    Versions current;
    ARRAY(Change) changes;
    int applied; /* changes; the rest have been undone */
    int last_step, saved_step;
};

static const Version *capture(SceneHistory *history, Entity *entity) {
    Version *version = arena_alloc(&history->arena, sizeof *version);
    *version = (Version){entity, *entity};
    version->state.values = memcpy(arena_alloc(&history->arena, entity->type->size), entity->values,
                                   entity->type->size);
    return version;
}

static bool is_unchanged(const Version *version) {
    const Entity *now = version->entity, *then = &version->state;
    const Property whole = {.kind = PROPERTY_NESTED, .type = now->type};
    return now->name == then->name && now->source == then->source &&
           (memcmp(now->values, then->values, now->type->size) == 0 ||
            property_equal(&whole, now->values, then->values));
}

SceneHistory *history_create(Scene *scene) {
    SceneHistory *history = memory_alloc(1, sizeof *history);
    history->scene = scene;
    for (int i = 0; i < scene_count(scene); i++)
        *ARRAY_PUSH(history->current) = capture(history, scene_entity(scene, i));
    return history;
}

void history_free(SceneHistory *history) {
    if (!history)
        return;
    arena_free(&history->arena);
    free(history->current.items);
    free(history->changes.items);
    free(history);
}

typedef enum { FORWARDS, BACKWARDS } Direction;

/* Makes or takes back the changes of one step, from `first` to before `end`. */
static void apply(SceneHistory *history, int first, int end, Direction direction) {
    Versions old = history->current, new = {0};
    int taken = 0;
    for (int i = first; i < end; i++) {
        const Change *change = &history->changes.items[i];
        while ((direction == FORWARDS ? new.count : taken) < change->index)
            *ARRAY_PUSH(new) = old.items[taken++];
        const Version *from = direction == FORWARDS ? change->before : change->after;
        const Version *to = direction == FORWARDS ? change->after : change->before;
        taken += from != NULL;
        if (to)
            *ARRAY_PUSH(new) = to;
    }
    while (taken < old.count)
        *ARRAY_PUSH(new) = old.items[taken++];
    free(old.items);
    history->current = new;
    history->applied = direction == FORWARDS ? end : first;
}

static void pass_on_changes(SceneHistory *history) {
    Scene *scene = history->scene;
    const void **befores = memory_alloc((size_t)scene_count(scene), sizeof *befores);
    for (int i = 0; i < history->current.count; i++) {
        const Version *version = history->current.items[i];
        if (scene_holds(scene, version->entity) && !is_unchanged(version))
            befores[version->entity->index] = version->state.values;
    }
    scene_pass_on(scene, befores);
    free(befores);
}

static void record(SceneHistory *history, int index, const Version *before, const Version *after) {
    history->changes.count = history->applied++;
    *ARRAY_PUSH(history->changes) = (Change){history->last_step + 1, index, before, after};
}

/* Entities are only ever added at the end, so the two lists line up but for those removed. */
bool history_commit(SceneHistory *history) {
    Scene *scene = history->scene;
    int first = history->applied, index = 0;
    pass_on_changes(history);
    for (int i = 0; i < history->current.count; i++) {
        const Version *before = history->current.items[i];
        bool is_kept = scene_holds(scene, before->entity);
        if (!is_kept || !is_unchanged(before))
            record(history, index, before, is_kept ? capture(history, before->entity) : NULL);
        index += is_kept;
    }
    for (; index < scene_count(scene); index++)
        record(history, index, NULL, capture(history, scene_entity(scene, index)));
    if (history->applied == first)
        return false;
    apply(history, first, history->applied, FORWARDS);
    history->last_step++;
    return true;
}

void history_discard(SceneHistory *history) {
    Scene *scene = history->scene;
    scene->entities.count = 0;
    for (int i = 0; i < history->current.count; i++) {
        const Version *version = history->current.items[i];
        Entity *entity = version->entity;
        void *values = memcpy(entity->values, version->state.values, entity->type->size);
        *entity = version->state;
        entity->values = values;
        *ARRAY_PUSH(scene->entities) = entity;
    }
    scene_reindex(scene);
}

static int applied_step(const SceneHistory *history) {
    return history->applied ? history->changes.items[history->applied - 1].step : 0;
}

bool history_undo(SceneHistory *history) {
    int step = applied_step(history), first = history->applied;
    while (first > 0 && history->changes.items[first - 1].step == step)
        first--;
    apply(history, first, history->applied, BACKWARDS);
    history_discard(history);
    return step != 0;
}

bool history_redo(SceneHistory *history) {
    const Change *changes = history->changes.items;
    int first = history->applied, end = first;
    while (end < history->changes.count && changes[end].step == changes[first].step)
        end++;
    apply(history, first, end, FORWARDS);
    history_discard(history);
    return end > first;
}

void history_mark_saved(SceneHistory *history) {
    history->saved_step = applied_step(history);
}

bool history_is_saved(const SceneHistory *history) {
    return history->saved_step == applied_step(history);
}
