#include "client/game/race_form.h"

/* Each list ends with a negative number. */
static const int lap_steps[] = {1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 50, 100, -1};
static const int bot_steps[] = {0, 1, 2, 3, 4, 5, 7, 9, 11, 15, 19, 23, 31, 47, 63, -1};
static const int skill_steps[] = {0, 20, 40, 60, 80, 90, 100, -1};
static const int qualifying_steps[] = {0, 120, 180, 300, 600, -1};

static const struct {
    const char *label, *property, *help;
    const int *steps;
} rows[FORM_ROW_COUNT] = {
    {"Track", "track", "Where to race"},
    {"Laps", "laps", "The length of the race", lap_steps},
    {"Rivals", "bots", "How many cars the computer drives", bot_steps},
    {"Their skill", "skill", "From a gentle cruise to the limit of grip", skill_steps},
    {"Weather", "weather", "A wet road has less grip"},
    {"Time of day", "time", "Headlights come on at dusk"},
    {"Qualifying", "qualifying", "A session before the race, whose best laps set the grid",
     qualifying_steps},
};

/* The next of the steps from a value that may lie between them, going round. */
static int step_number(const int *steps, int value, int step) {
    int count = 0, below = 0;
    do
        below += steps[count] < value + (step > 0);
    while (steps[++count] >= 0);
    return steps[(below - (step < 0) + count) % count];
}

static void describe(FormRow row, int value, char *text, size_t size) {
    static const char *const skills[] = {"Beginner", "Novice", "Amateur", "Club", "Pro", "Ace"};
    if (row == FORM_SKILL)
        snprintf(text, size, "%s (%d)", skills[value / 20], value);
    else if (value == 0)
        snprintf(text, size, "None");
    else if (row == FORM_QUALIFYING)
        snprintf(text, size, "%.3g minutes", value / 60.0);
    else
        snprintf(text, size, "%d", value);
}

static bool edit_track(Game *game, Rect rect, RaceOptions *race, const Catalogue *tracks,
                       const char *title) {
    int step = ui_stepper(game->ui, rect, rows[FORM_TRACK].label, title);
    if (!step)
        return false;
    const char *name =
        catalogue_step(tracks, race->tracks.count ? race->tracks.items[0] : "", step);
    Error error;
    return properties_set(&race_options_type, race, "Track", name, scene_arena(game->settings.live),
                          &error);
}

FormEdit race_form_row(Game *game, Rect rect, FormRow row, RaceOptions *race,
                       const Catalogue *tracks, const char *track_title) {
    Ui *ui = game->ui;
    Error error;
    const Property *property = property_find(&race_options_type, rows[row].property, &error);
    int *value = (int *)((char *)race + property->offset);
    FormEdit edit = {0};
    if (row == FORM_TRACK) {
        edit.changed = edit_track(game, rect, race, tracks, track_title);
    } else if (rows[row].steps) {
        char text[32];
        describe(row, *value, text, sizeof text);
        int step = ui_stepper(ui, rect, rows[row].label, text);
        edit.changed = step != 0;
        *value = step ? step_number(rows[row].steps, *value, step) : *value;
    } else {
        edit.changed = ui_choice(ui, rect, rows[row].label, property->choices,
                                 row == FORM_WEATHER ? WEATHER_COUNT : TIME_COUNT, value);
    }
    if (ui_is_focused(ui, ui_id(ui, rows[row].label)))
        edit.help = rows[row].help;
    if (edit.changed) {
        Buffer text = {0};
        property_format(property, race, 0, &text);
        snprintf(edit.command, sizeof edit.command, "%s %s", rows[row].property,
                 buffer_text(&text));
        buffer_free(&text);
    }
    return edit;
}
