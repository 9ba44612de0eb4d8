#include "common/scene/history.h"

#include <string.h>

#include "common/scene/store.h"

/* An entity as it was at some step. Its texts and rows are the scene's, which never frees them. */
typedef struct {
    Entity *entity;
    Entity state; /* `values` points at a copy */
} Version;

/* A step is a series of these, each made to the list that the one before it left. */
typedef struct {
    int step;
    int index;
    const Version *before, *after; /* NULL where one is added or removed */
} Change;

struct SceneHistory {
    Scene *scene;
    Arena arena;
    ARRAY(const Version *) current;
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

static void replace(SceneHistory *history, int index, const Version *old, const Version *new) {
    if (!old)
        *ARRAY_PUSH(history->current) = NULL;
    const Version **at = history->current.items + index;
    size_t after = (size_t)(history->current.count - index - 1) * sizeof(const Version *);
    if (!old)
        memmove(at + 1, at, after);
    if (new) {
        *at = new;
    } else {
        memmove(at, at + 1, after);
        history->current.count--;
    }
}

static void record(SceneHistory *history, int index, const Version *before, const Version *after) {
    history->changes.count = history->applied++;
    *ARRAY_PUSH(history->changes) = (Change){history->last_step + 1, index, before, after};
    replace(history, index, before, after);
}

/* Entities are only ever added at the end, so the two lists line up but for those removed. */
bool history_commit(SceneHistory *history) {
    Scene *scene = history->scene;
    int first = history->applied;
    for (int i = 0; i < maxi(history->current.count, scene_count(scene)); i++) {
        Entity *entity = i < scene_count(scene) ? scene_entity(scene, i) : NULL;
        while (i < history->current.count && history->current.items[i]->entity != entity)
            record(history, i, history->current.items[i], NULL);
        const Version *before = i < history->current.count ? history->current.items[i] : NULL;
        if (!entity || (before && is_unchanged(before)))
            continue;
        if (before)
            scene_pass_on(scene, entity, before->state.values);
        record(history, i, before, capture(history, entity));
    }
    history->last_step += history->applied > first;
    return history->applied > first;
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
    int step = applied_step(history);
    while (step && applied_step(history) == step) {
        const Change *change = &history->changes.items[--history->applied];
        replace(history, change->index, change->after, change->before);
    }
    history_discard(history);
    return step != 0;
}

bool history_redo(SceneHistory *history) {
    const Change *changes = history->changes.items;
    int first = history->applied;
    while (history->applied < history->changes.count &&
           changes[history->applied].step == changes[first].step) {
        const Change *change = &changes[history->applied++];
        replace(history, change->index, change->before, change->after);
    }
    history_discard(history);
    return history->applied > first;
}

void history_mark_saved(SceneHistory *history) {
    history->saved_step = applied_step(history);
}

bool history_is_saved(const SceneHistory *history) {
    return history->saved_step == applied_step(history);
}
