/* The garage: the player's car and its colour, with the figures of its road test. */
#include "client/game/catalogue.h"
#include "client/game/game.h"
#include "client/game/page.h"
#include "common/sim/road_test.h"

enum { COLUMN = 420 };

static const uint32_t paints[] = {0xe02020, 0xff7a1a, 0xffcf1f, 0x8fd122, 0x0f9d58, 0x12c4c4,
                                  0x1f7aff, 0x1b2f8f, 0x8a3ffc, 0xff5fa8, 0xf2f2ee, 0x22252c};

typedef struct {
    Catalogue cars;
    Path tested; /* the car that `test` is of */
    RoadTest test;
} Garage;

static void enter(Game *game, void *state) {
    (void)game;
    ((Garage *)state)->cars = catalogue_list("cars");
}

static void leave(Game *game, void *state) {
    (void)game;
    catalogue_free(&((Garage *)state)->cars);
}

static void update(Game *game, void *state) {
    (void)state;
    const UiMouse *mouse = &game->ui->mouse;
    bool dragging = mouse->held & SDL_BUTTON_LMASK && !ui_has_mouse(game->ui);
    showroom_circle(game->showroom, dragging ? -0.008f * mouse->motion.x : 0);
}

static void paint_colours(Ui *ui, Rect rect, Player *player) {
    int count = COUNT_OF(paints), chosen = -1, wanted;
    for (int i = 0; i < count; i++)
        chosen = colour_from_rgb(paints[i]) == colour_from_vector(player->colour) ? i : chosen;
    UiRow row = ui_row(ui, rect, "##colour");
    int step = row.response.focused ? ui_take(ui, UI_RIGHT) - ui_take(ui, UI_LEFT) : 0;
    float width = row.rest.width / (float)count;
    if (row.response.held)
        wanted = clampi((int)((ui->mouse.position.x - row.rest.x) / width), 0, count - 1);
    else
        wanted = step ? (maxi(chosen, 0) + step + count) % count : chosen;
    if (wanted != chosen)
        player->colour = colour_to_vector(colour_from_rgb(paints[wanted]));
    for (int i = 0; i < count; i++) {
        Rect swatch = rect_inset(rect_cut_left(&row.rest, width, 0), 4, i == wanted ? 7 : 13);
        paint_slant(ui->painter, rect_inset(swatch, -2, -2), i == wanted ? row.ink : COLOUR_INK);
        paint_slant(ui->painter, swatch, colour_from_rgb(paints[i]));
    }
}

/* Each bar runs from a poor figure to an outstanding one. */
static void paint_road_test(Painter *painter, Rect rect, const RoadTest *test, bool miles) {
    const struct {
        const char *name, *unit;
        int decimals;
        float value, poor, outstanding, scale;
    } figures[] = {
        {"Top speed", miles ? "mph" : "km/h", 0, test->top_speed_kmh, 150, 330,
         miles ? MPH_PER_MPS / KMH_PER_MPS : 1},
        {"0 to 60 mph", "s", 1, test->zero_to_60mph_s, 9, 2.4f, 1},
        {"Quarter mile", "s", 1, test->quarter_mile_s, 17, 9.8f, 1},
        {"60 mph to rest", "m", 1, test->braking_60mph_m, 48, 20, 1},
        {"Cornering", "g", 2, test->skidpad_g, 0.6f, 1.6f, 1},
    };
    paint_text(painter, rect_cut_top(&rect, 26, 0), STYLE_CAPTION, "Road test");
    for (int i = 0; i < COUNT_OF(figures); i++) {
        Rect line = rect_cut_top(&rect, 26, 2), bar = rect_cut_top(&rect, 7, 11);
        paint_text(painter, line, STYLE_BODY, figures[i].name);
        paint_slant(painter, bar, COLOUR_RAISED);
        if (figures[i].value == 0)
            continue;
        paint_textf(painter, line, (TextStyle){FACE_BOLD, 21, .align = ALIGN_RIGHT}, "%.*f %s",
                    figures[i].decimals, figures[i].value * figures[i].scale, figures[i].unit);
        bar.width *= clampf((figures[i].value - figures[i].poor) /
                                (figures[i].outstanding - figures[i].poor),
                            0.03f, 1);
        paint_slant(painter, bar, COLOUR_ACCENT);
    }
}

static void paint_car(Game *game, Garage *garage, Rect column, const CarModel *car) {
    static const char *const drives[] = {"Rear", "Front", "All"};
    Painter *painter = game->ui->painter;
    const char *name = showroom_car_name(game->showroom);
    if (strcmp(garage->tested.text, name) != 0) {
        garage->tested = path_format("%s", name);
        garage->test = road_test_run(car);
    }
    paint_paragraph(painter, rect_cut_top(&column, 50, PADDING), STYLE_BODY, car->spec.description);
    Rect facts = rect_cut_top(&column, 46, 20);
    float width = facts.width / 3;
    page_figure(painter, rect_cut_left(&facts, width, 0), "Power", "%.0f kW",
                car->peak_power_w / 1000);
    page_figure(painter, rect_cut_left(&facts, width, 0), "Weight", "%.0f kg", car->spec.mass_kg);
    page_figure(painter, facts, "Driven wheels", "%s", drives[car->spec.transmission.drive]);
    paint_road_test(painter, column, &garage->test, game->settings.player->units == UNITS_MPH);
}

static void paint(Game *game, void *state) {
    Garage *garage = state;
    Ui *ui = game->ui;
    Player *player = game->settings.player;
    const CarModel *car = showroom_car(game->showroom);
    Rect room = page_begin(ui, "Garage", COLUMN), column = rect_cut_left(&room, COLUMN, 0);
    int step = ui_stepper(ui, rect_cut_top(&column, 46, GAP), "##car", car ? car->spec.title : "?");
    if (step)
        player->car =
            settings_text(&game->settings, catalogue_step(&garage->cars, player->car, step));
    paint_colours(ui, rect_cut_top(&column, 46, 18), player);
    if (car)
        paint_car(game, garage, column, car);
    if (page_end(ui, "Left and right choose; drag the car to turn it"))
        game_go(game, &main_menu_screen);
}

const Screen garage_screen = {"Garage",         sizeof(Garage), NEEDS_SHOWROOM, enter,
                              .update = update, .paint = paint, .leave = leave};
