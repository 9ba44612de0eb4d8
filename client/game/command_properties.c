/* chicane properties: the reference page, from the property tables. */
#include "client/game/commands.h"
#include "client/game/settings.h"
#include "common/scene/reference.h"

int command_properties(void) {
    Scene *content = scene_create_content(), *settings = settings_scene_create();
    Buffer page = {0};
    buffer_printf(&page, "# Tracks and cars\n\n");
    reference_write(scene_types(content), &page);
    buffer_printf(&page, "\n# Settings\n\n");
    reference_write(scene_types(settings), &page);
    fputs(buffer_text(&page), stdout);
    buffer_free(&page);
    scene_free(content);
    scene_free(settings);
    return EXIT_SUCCESS;
}
