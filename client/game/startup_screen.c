/* Start-up: the game's name, the first thing in its window. */
#include "client/game/game.h"
#include "client/game/page.h"

static void paint(Game *game, void *state) {
    (void)state;
    page_logo(game->ui->painter, rect_centred(painter_area(game->ui->painter), 560, 140), 120);
    game_go(game, game->options->screenshot[0] ? &main_menu_screen : &intro_screen);
}

const Screen startup_screen = {"Starting", .paint = paint};
