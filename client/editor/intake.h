/* Bringing a file into a scene. A race reads models and images only from the scene's own folder,
 * the user's content and the installed assets, so one from anywhere else is copied in. */
#pragma once

#include "common/base/path.h"

typedef struct {
    Path name;   /* as a scene should hold it */
    bool copied; /* into the user's content, with the files that a model needs */
} Intake;

/* `folder` is the scene's own, or NULL. A copy never replaces a different file. */
bool intake_file(const char *path, const char *folder, Intake *intake, Error *error);
