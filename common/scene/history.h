/* Undo and redo for a scene. It finds what changed by comparing, so an edit of any kind needs no
 * undo code of its own: change the scene, then call history_commit. */
#pragma once

#include "common/scene/scene.h"

typedef struct SceneHistory SceneHistory;

/* The scene must outlive it. It starts out as saved. */
SceneHistory *history_create(Scene *scene);
/* NULL is allowed. */
void history_free(SceneHistory *history);

/* Makes one step of all that has changed since the last, and forgets what was undone. Clones
 * follow their source in whatever they did not override. False if nothing has changed. */
bool history_commit(SceneHistory *history);
/* Takes back what has changed since the last step. */
void history_discard(SceneHistory *history);

/* False if there is no such step. Entities keep their addresses; see scene_holds. */
bool history_undo(SceneHistory *history);
bool history_redo(SceneHistory *history);

void history_mark_saved(SceneHistory *history);
/* Whether the scene, as of its last step, is as it was saved. */
bool history_is_saved(const SceneHistory *history);
