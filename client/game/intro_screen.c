/* The intro: a video that the game made from a replay, and its name. Any choice skips it. */
#include "client/game/game.h"
#include "client/game/page.h"
#include "client/render/canvas.h"

#define TITLE_FROM_S 5.5f

typedef struct {
    MovieReader *reader;
    CanvasTexture *texture;
    MoviePiece picture;
    double time_s;
} Intro;

static void enter(Game *game, void *state) {
    Intro *intro = state;
    Path path = path_join(path_assets().text, "video/intro.avi");
    Error error;
    intro->reader = movie_reader_open(path.text, MOVIE_PICTURES, &error);
    if (intro->reader) {
        jukebox_play_file(&game->speakers.jukebox, game->speakers.audio, path.text);
    } else {
        game_warn(game, error.text);
        game_go(game, &main_menu_screen);
    }
}

/* Decodes up to the present time. False at the end. */
static bool catch_up(Intro *intro) {
    while (!intro->picture.data || intro->picture.time_s < intro->time_s)
        if (!movie_reader_next(intro->reader, &intro->picture))
            return false;
    Image image = {intro->picture.width, intro->picture.height, (Rgba *)intro->picture.data};
    if (intro->texture)
        canvas_texture_update(intro->texture, 0, 0, &image);
    else
        intro->texture = canvas_texture_create(&image);
    return true;
}

static void update(Game *game, void *state) {
    Intro *intro = state;
    intro->time_s += intro->texture ? game->frame_s : 0;
    if (ui_take(game->ui, UI_ACCEPT) || ui_take(game->ui, UI_BACK) || game->ui->mouse.pressed ||
        !catch_up(intro))
        game_go(game, &main_menu_screen);
}

/* The picture fills the window, and loses what does not fit. */
static void draw(Game *game, void *state) {
    const Intro *intro = state;
    Rect area = renderer_area(game->renderer);
    float scale = maxf(area.width / intro->picture.width, area.height / intro->picture.height);
    Rect picture = rect_centred(area, scale * intro->picture.width, scale * intro->picture.height);
    canvas_quad(game->renderer, &(CanvasQuad){picture, RGBA_WHITE, intro->texture});
}

static void paint(Game *game, void *state) {
    Painter *painter = game->ui->painter;
    painter_push_opacity(painter, smoothstepf(TITLE_FROM_S, TITLE_FROM_S + 0.8f,
                                              (float)((const Intro *)state)->time_s));
    paint_rect(painter, painter_area(painter), COLOUR_SHADE);
    page_logo(painter, rect_centred(painter_area(painter), 560, 140), 120);
    painter_pop(painter);
    page_foot(game->ui, NULL, &(UiHint){UI_ACCEPT, "Skip"}, 1);
}

static void leave(Game *game, void *state) {
    Intro *intro = state;
    jukebox_stop(&game->speakers.jukebox, game->speakers.audio);
    canvas_texture_free(intro->texture);
    movie_reader_free(intro->reader);
}

const Screen intro_screen = {"Intro",        sizeof(Intro), .enter = enter, .update = update,
                             .paint = paint, .draw = draw,  .leave = leave};
