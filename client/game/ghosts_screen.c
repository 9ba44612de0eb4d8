/* Choosing a time trial's ghost among every valid lap recorded on its track, fastest first. */
#include "client/game/game.h"
#include "client/game/page.h"
#include "client/game/shelf.h"
#include "client/ui/table.h"
#include "common/base/clock.h"
#include "common/base/text.h"

#define SEARCH_S_PER_FRAME 0.02

typedef struct {
    int recording; /* in the shelf */
    Lap lap;
    char driver[NAME_BYTES], car[NAME_BYTES];
    Weather weather;
} Candidate;

typedef struct {
    Shelf shelf;
    int searched;
    ARRAY(Candidate) laps;
    int listed; /* the first of them, which are sorted */
} Ghosts;

static void enter(Game *game, void *state) {
    ((Ghosts *)state)->shelf = shelf_open(game->options->record_dir);
}

static void leave(Game *game, void *state) {
    (void)game;
    Ghosts *ghosts = state;
    shelf_free(&ghosts->shelf);
    free(ghosts->laps.items);
}

static void add_laps(Ghosts *ghosts, int index, const Recording *recording) {
    const RaceSetup *setup = recording_setup(recording);
    int count;
    const RaceEvent *events = recording_events(recording, &count);
    for (int i = 0; i < count; i++) {
        const Lap *lap = &events[i].lap;
        if (events[i].kind != RACE_EVENT_LAP || lap->fault != LAP_VALID)
            continue;
        Candidate *candidate = ARRAY_PUSH(ghosts->laps);
        *candidate = (Candidate){index, *lap, .weather = setup->weather};
        memcpy(candidate->driver, setup->entrants[lap->car].name, NAME_BYTES);
        text_clean(candidate->car, NAME_BYTES, race_setup_model(setup, lap->car)->spec.title,
                   LIMIT_NAME_CHARS);
    }
}

static int fastest_first(const void *a, const void *b) {
    const Candidate *first = a, *second = b;
    return first->lap.time_ms != second->lap.time_ms
               ? (first->lap.time_ms > second->lap.time_ms ? 1 : -1)
               : first->recording - second->recording;
}

static bool is_searching(const Ghosts *ghosts) {
    return ghosts->searched < ghosts->shelf.entries.count;
}

static void update(Game *game, void *state) {
    Ghosts *ghosts = state;
    const Track *track = showroom_track(game->showroom);
    for (; is_searching(ghosts) && clock_now_s() < game->now_s + SEARCH_S_PER_FRAME;
         ghosts->searched++) {
        const RecordingSummary *summary = shelf_summary(&ghosts->shelf, ghosts->searched);
        if (!summary || strcmp(summary->provenance.track, track->name) != 0)
            continue;
        Error error;
        Recording *recording =
            recording_open(shelf_path(&ghosts->shelf, ghosts->searched).text, &error);
        if (recording && recording_setup(recording)->track->hash == track->hash)
            add_laps(ghosts, ghosts->searched, recording);
        recording_free(recording);
    }
    /* Sorting them all again in every frame would cost more than finding them. */
    int count = ghosts->laps.count;
    if (count > (is_searching(ghosts) ? 2 : 1) * ghosts->listed) {
        qsort(ghosts->laps.items, (size_t)count, sizeof(Candidate), fastest_first);
        ghosts->listed = count;
    }
}

/* NULL chooses the player's best lap. */
static void choose(Game *game, const Ghosts *ghosts, const Candidate *candidate) {
    Error error;
    ghost_free(game->ghost);
    game->ghost = candidate ? ghost_load(shelf_path(&ghosts->shelf, candidate->recording).text,
                                         candidate->driver, candidate->lap.number, &error)
                            : NULL;
    if (candidate && !game->ghost)
        messages_alert(&game->messages, error.text);
    else
        game_go(game, &time_trial_screen);
}

static UiResponse paint_candidate(Ui *ui, const UiTable *table, Ghosts *ghosts, int row) {
    if (row == 0)
        return ui_table_row(ui, table, row, (const char *[]){"Your best lap", "", "", "", ""});
    const Candidate *candidate = &ghosts->laps.items[row - 1];
    TimeText time = text_time(candidate->lap.time_ms);
    DateText date = shelf_date(shelf_summary(&ghosts->shelf, candidate->recording));
    return ui_table_row(ui, table, row,
                        (const char *[]){time.text, candidate->driver, candidate->car,
                                         candidate->weather == WEATHER_WET ? "Wet" : "Dry",
                                         date.text});
}

static void paint(Game *game, void *state) {
    static const UiColumn columns[] = {{"Lap", 0.16f},
                                       {"Driver", 0.38f},
                                       {"Car", 0.14f},
                                       {"Road", 0.1f},
                                       {"Date", 0.22f, ALIGN_RIGHT}};
    Ghosts *ghosts = state;
    Ui *ui = game->ui;
    UiTable table = ui_table_begin(ui, page_begin(ui, "Choose a ghost", 0), columns,
                                   COUNT_OF(columns), ghosts->listed + 1, "");
    for (int row = table.list.first; row < table.list.end; row++)
        if (paint_candidate(ui, &table, ghosts, row).activated)
            choose(game, ghosts, row ? &ghosts->laps.items[row - 1] : NULL);
    ui_list_end(ui, &table.list);
    if (page_end(ui, is_searching(ghosts) ? "Looking through your recordings…"
                                          : "Every valid lap in your recordings of this track"))
        game_go(game, &time_trial_screen);
}

const Screen ghosts_screen = {"Ghosts",         sizeof(Ghosts), NEEDS_SHOWROOM, enter,
                              .update = update, .paint = paint, .leave = leave};
