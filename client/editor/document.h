/* A scene that is being edited: where it came from, its undo history, and the draft that survives
 * a crash. To edit it, change the scene, call document_touch, and then document_commit. */
#pragma once

#include "common/base/path.h"
#include "common/scene/history.h"

typedef struct {
    Scene *scene;
    SceneHistory *history;
    Path path;        /* where it is saved; empty for one that is never saved */
    bool untitled;    /* the path is only a suggestion */
    bool looks_only;  /* edits that would affect the physics are refused */
    int revision;     /* rises with every change */
    uint64_t physics; /* physics_fingerprint, as of the last step */

    Path source;        /* the file that holds the saved state, if one does */
    bool touched;       /* since the last step */
    bool recovered;     /* and not saved since */
    bool owns_draft;    /* otherwise a draft on the disk is from an earlier run */
    int draft_revision; /* what the draft holds */
    uint64_t file_hash; /* of the file as it was read or written */
    const Property *spare_property;
    Rows spare_rows; /* of that property, and in no step */
} Document;

/* Opens a track or a car by name, a .scene file or a circuit CSV. No name, or a .scene file that
 * does not exist yet, gives a new track. What cannot be saved where it came from (a circuit, or
 * installed content) is untitled. NULL on failure. */
Document *document_open(const char *name_or_file, Error *error);
/* Takes over a scene that is never saved, and whose physics must stay as they are. */
Document *document_of_looks(Scene *scene);
/* The same for a copy of a race's scene. `folder` is as for path_find_content, or empty. */
Document *document_copy_looks(const Scene *scene, const char *folder, Error *error);
/* Leaves the draft behind only if there are unsaved changes and `keep_draft`. NULL is allowed. */
void document_close(Document *document, bool keep_draft);

void document_touch(Document *document);
/* Goes back to the last step. A drag does this in each frame, and then applies all of itself. */
void document_restart(Document *document);
/* Makes one step of what has changed. If that is refused, the changes are taken back. */
bool document_commit(Document *document, Error *error);
/* False if there is no such step. */
bool document_undo(Document *document);
bool document_redo(Document *document);

/* The rows' numbers, safe to write until the next step. A long drag uses no more memory than a
 * short one. */
float *document_own_rows(Document *document, const Property *property, Rows *rows);

/* Adds an entity, or a clone of `source` if that is not NULL. It is named `stem` if that is free,
 * and otherwise gets the first free number: "cone.2". */
Entity *document_add(Document *document, const EntityType *type, const char *stem,
                     const Entity *source, Error *error);

bool document_is_unsaved(const Document *document);
/* Whether saving there would replace something other than what this document read or wrote. */
bool document_would_overwrite(const Document *document, const char *path);
/* Atomically; the document then belongs to that path. A new track that has not been given a name
 * takes the file's. */
bool document_save(Document *document, const char *path, Error *error);

/* The hidden file beside its own that holds the unsaved state. */
Path document_draft_path(const Document *document);
/* A file that holds the scene as it is now, for a server to race: the one that was opened, or else
 * the draft. */
bool document_race_file(Document *document, Path *path, Error *error);
/* Writes the draft if it is out of date, or removes it if nothing is unsaved. */
bool document_keep_draft(Document *document, Error *error);
/* Whether an earlier run left a draft that differs from this scene. */
bool document_can_recover(const Document *document);
/* Takes that draft's scene in place of its own, with a new history. */
bool document_recover(Document *document, Error *error);
void document_drop_draft(Document *document);
