#include "client/editor/document.h"

#include <string.h>
#include <unistd.h>

#include "client/editor/physics.h"
#include "common/base/file.h"
#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/scene/car_types.h"
#include "common/scene/edit.h"
#include "common/track/circuit.h"

#define NEW_TRACK_NAME "New track" /* as new_track.scene has it */

static void take_scene(Document *document, Scene *scene) {
    history_free(document->history);
    scene_free(document->scene);
    document->scene = scene;
    document->history = history_create(scene);
    document->physics = physics_fingerprint(scene);
    document->spare_property = NULL;
    document->draft_revision = ++document->revision;
}

static Document *create(Scene *scene) {
    Document *document = memory_alloc(1, sizeof *document);
    take_scene(document, scene);
    return document;
}

Document *document_of_looks(Scene *scene) {
    Document *document = create(scene);
    document->looks_only = true;
    return document;
}

Document *document_copy_looks(const Scene *scene, const char *folder, Error *error) {
    Scene *copy = scene_copy(scene, folder[0] ? folder : path_data("").text, error);
    return copy ? document_of_looks(copy) : NULL;
}

/* 0 if it cannot be read. */
static uint64_t hash_file(const char *path) {
    Buffer file = {0};
    Error error;
    uint64_t hash = file_read(path, LIMIT_SCENE_BYTES, &file, &error)
                        ? hash_bytes(HASH_START, file.data, file.size)
                        : 0;
    buffer_free(&file);
    return hash;
}

static Path new_track_path(void) {
    return path_join(path_assets().text, "scenes/new_track.scene");
}

static void name_track_after(Scene *scene, const char *path) {
    char name[NAME_BYTES];
    text_clean(name, sizeof name, path_stem(path).text, LIMIT_NAME_CHARS);
    Entity *track = scene_next(scene, &track_type, NULL);
    Error taken; /* then its name stays */
    if (track)
        scene_rename(scene, track, name, &taken);
}

static bool load_new_track(Scene *scene, const char *path, Error *error) {
    if (!scene_load(scene, new_track_path().text, error))
        return false;
    name_track_after(scene, path);
    return true;
}

static bool find_source(const char *name, Path *path, Error *error) {
    Error not_a_car;
    if (!name[0])
        *path = new_track_path();
    else if (path_has_extension(name, ".scene"))
        *path = path_format("%s", name);
    else if (!path_find_named("tracks", name, path, error) &&
             !path_find_named("cars", name, path, &not_a_car))
        return false;
    return true;
}

static bool can_be_saved_in_place(const char *path) {
    return path_has_extension(path, ".scene") &&
           !path_is_confined(path_relative(path_assets().text, path).text) &&
           (access(path, F_OK) != 0 || access(path_folder(path).text, W_OK) == 0);
}

Document *document_open(const char *name_or_file, Error *error) {
    Path path;
    if (!find_source(name_or_file, &path, error))
        return NULL;
    Scene *scene = scene_create_content();
    bool is_new = access(path.text, F_OK) != 0;
    if (!(is_new                                    ? load_new_track(scene, path.text, error)
          : path_has_extension(path.text, ".scene") ? scene_load(scene, path.text, error)
                                                    : !!circuit_import(scene, path.text, error))) {
        scene_free(scene);
        return NULL;
    }
    Document *document = create(scene);
    document->path = path_absolute(path.text);
    document->untitled = !can_be_saved_in_place(document->path.text);
    if (document->untitled) {
        const char *kind = scene_first(scene, &car_type) ? "cars" : "tracks";
        document->path =
            path_data(path_format("%s/%s.scene", kind, path_stem(path.text).text).text);
    }
    if (!is_new) {
        document->source = path_absolute(path.text);
        document->file_hash = hash_file(path.text);
    }
    return document;
}

void document_close(Document *document, bool keep_draft) {
    if (!document)
        return;
    Error error;
    document_restart(document);
    if (keep_draft && document_is_unsaved(document))
        document_keep_draft(document, &error);
    else if (document->owns_draft)
        document_drop_draft(document);
    history_free(document->history);
    scene_free(document->scene);
    free(document);
}

void document_touch(Document *document) {
    document->touched = true;
    document->revision++;
}

void document_restart(Document *document) {
    if (!document->touched)
        return;
    history_discard(document->history);
    document->touched = false;
    document->revision++;
}

static void settle(Document *document) {
    document->touched = false;
    document->spare_property = NULL;
    document->physics = physics_fingerprint(document->scene);
    document->revision++;
}

bool document_commit(Document *document, Error *error) {
    if (!document->touched)
        return true;
    if (document->looks_only && physics_fingerprint(document->scene) != document->physics) {
        document_restart(document);
        return error_set(error, "That would affect the physics; here only looks can be changed");
    }
    history_commit(document->history);
    settle(document);
    return true;
}

static bool travel(Document *document, bool (*step)(SceneHistory *)) {
    bool stepped = step(document->history);
    settle(document);
    return stepped;
}

bool document_undo(Document *document) {
    return travel(document, history_undo);
}

bool document_redo(Document *document) {
    return travel(document, history_redo);
}

float *document_own_rows(Document *document, const Property *property, Rows *rows) {
    if (document->spare_property != property || document->spare_rows.count != rows->count) {
        scene_edit_rows(document->scene, property, rows, 0, 0);
        document->spare_property = property;
        document->spare_rows = *rows;
    }
    size_t size = (size_t)rows->count * (size_t)maxi(property->columns, 1) * sizeof(float);
    rows->numbers = memmove(document->spare_rows.numbers, rows->numbers, size);
    document_touch(document);
    return rows->numbers;
}

Entity *document_add(Document *document, const EntityType *type, const char *stem,
                     const Entity *source, Error *error) {
    enum { STEM_CHARS = 48 };
    char clean[4 * STEM_CHARS + 1];
    text_clean(clean, sizeof clean, path_name(stem), STEM_CHARS);
    Path name = path_format("%s", clean);
    char *dot = strrchr(clean, '.');
    bool numbered = dot && dot[1] && !dot[1 + strspn(dot + 1, "0123456789")];
    if (numbered)
        *dot = '\0';
    for (int number = 2; !name.text[0] || scene_find(document->scene, name.text); number++)
        name = path_format("%s.%d", clean, number);
    document_touch(document);
    return scene_add(document->scene, type, name.text, source, error);
}

bool document_is_unsaved(const Document *document) {
    return document->path.text[0] && (document->recovered || !history_is_saved(document->history));
}

bool document_would_overwrite(const Document *document, const char *path) {
    bool is_own = !document->untitled && strcmp(path_absolute(path).text, document->path.text) == 0;
    return access(path, F_OK) == 0 && !(is_own && hash_file(path) == document->file_hash);
}

bool document_save(Document *document, const char *path, Error *error) {
    Path whole = path_absolute(path);
    const Entity *track = scene_next(document->scene, &track_type, NULL);
    if (track && strcmp(track->name, NEW_TRACK_NAME) == 0) { /* or the menus show them all alike */
        name_track_after(document->scene, path);
        history_commit(document->history);
        settle(document);
    }
    if (!file_make_folder(path_folder(whole.text).text, error) ||
        !scene_save(document->scene, whole.text, error))
        return false;
    if (document->owns_draft)
        document_drop_draft(document);
    history_mark_saved(document->history);
    document->path = document->source = whole;
    document->file_hash = hash_file(whole.text);
    document->untitled = document->recovered = false;
    return true;
}

Path document_draft_path(const Document *document) {
    const char *path = document->path.text;
    return path_format("%s/.%s.draft.scene", path_folder(path).text, path_stem(path).text);
}

static bool write_draft(Document *document, Error *error) {
    Path path = document_draft_path(document);
    document->draft_revision = document->revision;
    document->owns_draft = true;
    return file_make_folder(path_folder(path.text).text, error) &&
           scene_save(document->scene, path.text, error);
}

bool document_race_file(Document *document, Path *path, Error *error) {
    bool source_will_do = document->source.text[0] && !document_is_unsaved(document) &&
                          hash_file(document->source.text) == document->file_hash;
    *path = source_will_do ? document->source : document_draft_path(document);
    return source_will_do || write_draft(document, error);
}

bool document_keep_draft(Document *document, Error *error) {
    if (document->draft_revision == document->revision || document->touched)
        return true;
    if (document_is_unsaved(document))
        return write_draft(document, error);
    if (document->owns_draft)
        document_drop_draft(document);
    document->draft_revision = document->revision;
    return true;
}

bool document_can_recover(const Document *document) {
    if (!document->path.text[0] || document->owns_draft)
        return false;
    uint64_t draft = hash_file(document_draft_path(document).text);
    if (!draft)
        return false;
    Buffer text = {0};
    scene_write(document->scene, path_folder(document->path.text).text, &text);
    bool differs = draft != hash_bytes(HASH_START, text.data, text.size);
    buffer_free(&text);
    return differs;
}

bool document_recover(Document *document, Error *error) {
    Scene *scene = scene_create_content();
    if (!scene_load(scene, document_draft_path(document).text, error)) {
        scene_free(scene);
        return false;
    }
    take_scene(document, scene);
    document->recovered = document->owns_draft = true;
    return true;
}

void document_drop_draft(Document *document) {
    unlink(document_draft_path(document).text);
    document->owns_draft = false;
}
