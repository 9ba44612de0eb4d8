#include "client/game/resume.h"

#include <unistd.h>

#include "client/game/launch.h"
#include "client/game/records.h"
#include "client/game/shown.h"

#define DRIVERLESS_S 1.0 /* that a recording may end with, and that are not raced again */

bool resume_is_offered(const Game *game) {
    return access(game->settings.menus->unfinished, R_OK) == 0;
}

void resume_launch(Game *game) {
    Plan plan = launch_plan(game, PLAN_SOLO);
    plan.resume = game->settings.menus->unfinished;
    launch_connect(game, &plan);
}

void resume_begin(Resumption *resumption, Game *game) {
    const Plan *plan = &game->uplink->plan;
    MenuMemory *menus = game->settings.menus;
    if (plan->kind != PLAN_SOLO || game->race->setup->session != SESSION_RACE || game->unattended)
        return;
    /* After a restart the plan still names the old race, but the menus no longer do. */
    if (plan->resume && strcmp(plan->resume, menus->unfinished) == 0)
        resumption->earlier = path_format("%s", plan->resume);
    resumption->recording = path_format("%s", uplink_recording(game->uplink, game->race));
    menus->unfinished = settings_text(&game->settings, resumption->recording.text);
    game_save_settings(game);
}

void resume_end(const Resumption *resumption, Game *game) {
    if (!resumption->recording.text[0])
        return;
    if (shown_is_over(game) || game->view->moment.time_s <= 0)
        game->settings.menus->unfinished = "";
    Error error;
    if (resumption->earlier.text[0] &&
        !resume_supersede(resumption->earlier.text, resumption->recording.text, &error))
        game_warn(game, error.text);
}

bool resume_supersede(const char *earlier, const char *later, Error *error) {
    RecordingSummary before, after;
    if (!recording_summarise(earlier, &before, error) || !recording_summarise(later, &after, error))
        return false;
    if (after.duration_s + DRIVERLESS_S < before.duration_s)
        return true;
    if (!records_move(earlier, later, error))
        return false;
    unlink(earlier);
    return true;
}
