#include "client/view/watch_keys.h"

#include <stdio.h>

static const struct {
    const char *title, *label;
    SDL_Keycode keys[3];
    UiCommand press; /* which a gamepad can give too */
} bindings[] = {
    [WATCH_PLAY] = {"Play or pause", "Space", {SDLK_SPACE}, UI_ACCEPT},
    [WATCH_REVERSE] = {"Reverse", "R", {SDLK_r}},
    [WATCH_SLOWER] = {"Slower", "−", {SDLK_MINUS, SDLK_KP_MINUS}},
    [WATCH_FASTER] = {"Faster", "+", {SDLK_EQUALS, SDLK_PLUS, SDLK_KP_PLUS}},
    [WATCH_STEP_BACK] = {"One frame back", "Comma", {SDLK_COMMA}},
    [WATCH_STEP_ON] = {"One frame on", "Full stop", {SDLK_PERIOD, SDLK_SEMICOLON}},
    [WATCH_SKIP_BACK] = {"Five seconds back", "Left", .press = UI_LEFT},
    [WATCH_SKIP_ON] = {"Five seconds on", "Right", .press = UI_RIGHT},
    [WATCH_PREVIOUS_HIGHLIGHT] = {"Previous highlight", "Page up", .press = UI_PREVIOUS},
    [WATCH_NEXT_HIGHLIGHT] = {"Next highlight", "Page down", .press = UI_NEXT},
    [WATCH_START] = {"To the start", "Home", {SDLK_HOME}},
    [WATCH_LIVE] = {"To live, or the end", "L", {SDLK_l, SDLK_END}},
    [WATCH_DRIVER_AHEAD] = {"Driver ahead", "Up", .press = UI_UP},
    [WATCH_DRIVER_BEHIND] = {"Driver behind", "Down", .press = UI_DOWN},
    [WATCH_CAMERA] = {"Next camera"},
    [WATCH_DIRECTOR] = {"Automatic director", "V", {SDLK_v}},
    [WATCH_TOWER] = {"Lap and sector times", "Tab", {SDLK_TAB}},
    [WATCH_HIGHLIGHTS] = {"List of highlights", "I", {SDLK_i}},
    [WATCH_CLEAN] = {"Clean feed", "H", {SDLK_h}},
    [WATCH_ANALYSE] = {"Analyse laps", "G", {SDLK_g}},
    [WATCH_MENU] = {"Every key", "K", {SDLK_k}, UI_MENU},
    [WATCH_LEAVE] = {"Leave", "Esc", .press = UI_BACK},
};

/* From the end, because Esc is both UI_BACK and UI_MENU. Some layouts need Shift for a sign. */
WatchCommand watch_keys_take(Ui *ui) {
    for (int command = COUNT_OF(bindings) - 1; command > WATCH_NOTHING; command--) {
        const SDL_Keycode *keys = bindings[command].keys;
        for (int i = 0; i < COUNT_OF(bindings[0].keys) && keys[i]; i++)
            if (ui_take_key(ui, keys[i], 0) || ui_take_key(ui, keys[i], KMOD_SHIFT))
                return command;
        if (bindings[command].press && ui_take(ui, bindings[command].press))
            return command;
    }
    return WATCH_NOTHING;
}

static const char *label_of(WatchCommand command, const char *camera_key) {
    return command == WATCH_CAMERA ? camera_key : bindings[command].label;
}

KeyHelp watch_keys_help(WatchCommand command, const char *camera_key) {
    KeyHelp help;
    snprintf(help.text, sizeof help.text, "%s  ·  %s", bindings[command].title,
             label_of(command, camera_key));
    return help;
}

bool watch_keys_menu(Ui *ui, const char *camera_key, WatchCommand *chosen) {
    enum { ROWS = WATCH_LIVE, HEIGHT = 32, WIDTH = 350 };
    Rect room = ui_dialogue(ui, "Watching", 2 * WIDTH + PADDING, ROWS * (HEIGHT + GAP));
    Rect left = rect_cut_left(&room, WIDTH, PADDING), columns[] = {left, room};
    *chosen = WATCH_NOTHING;
    for (int command = WATCH_PLAY; command < COUNT_OF(bindings); command++) {
        if (command == WATCH_MENU)
            continue;
        UiRow row = ui_row(ui, rect_cut_top(&columns[command > ROWS], HEIGHT, GAP),
                           bindings[command].title);
        paint_text(ui->painter, row.rest, (TextStyle){FACE_BOLD, 17, row.ink, ALIGN_RIGHT},
                   label_of(command, camera_key));
        if (row.response.activated)
            *chosen = command;
    }
    return !(*chosen || ui->mouse.pressed || ui_take(ui, UI_BACK) || ui_take(ui, UI_MENU) ||
             ui_take_key(ui, SDLK_k, 0));
}
