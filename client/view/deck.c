#include "client/view/deck.h"

#include "client/ui/chip.h"
#include "client/view/timeline.h"
#include "client/view/watch_keys.h"

enum { MARGIN = 22, BUTTON_HEIGHT = 26, ICON_WIDTH = 36 };

typedef struct {
    Ui *ui;
    Rect room;
    WatchCommand clicked, hovered;
    float hovered_x;
} Deck;

static void button(Deck *deck, Rect rect, WatchCommand command, UiChip chip) {
    UiResponse response = ui_chip(deck->ui, rect, chip);
    if (response.activated)
        deck->clicked = command;
    if (response.hovered) {
        deck->hovered = command;
        deck->hovered_x = rect_centre(rect).x;
    }
}

static void left_button(Deck *deck, WatchCommand command, UiChip chip) {
    button(deck, rect_cut_left(&deck->room, ICON_WIDTH, 0), command, chip);
}

static void right_button(Deck *deck, float width, WatchCommand command, const char *label,
                         Colour lit) {
    button(deck, rect_cut_right(&deck->room, width, 0), command, (UiChip){label, .lit = lit});
}

static Colour lit_if(bool on) {
    return on ? COLOUR_ACCENT : 0;
}

static void transport_buttons(Deck *deck, const Transport *transport) {
    left_button(deck, WATCH_PREVIOUS_HIGHLIGHT, (UiChip){"previous", ICON_PREVIOUS});
    left_button(deck, WATCH_STEP_BACK, (UiChip){"back", ICON_STEP_BACK});
    left_button(deck, WATCH_REVERSE, (UiChip){"reverse", ICON_REVERSE, lit_if(transport->reverse)});
    left_button(
        deck, WATCH_PLAY,
        (UiChip){"play", transport->paused ? ICON_PLAY : ICON_PAUSE, lit_if(transport->paused)});
    left_button(deck, WATCH_STEP_ON, (UiChip){"on", ICON_STEP_ON});
    left_button(deck, WATCH_NEXT_HIGHLIGHT, (UiChip){"next", ICON_NEXT});
    rect_cut_left(&deck->room, PADDING, 0);
    left_button(deck, WATCH_SLOWER, (UiChip){"−"});
    paint_textf(deck->ui->painter, rect_cut_left(&deck->room, 52, 0),
                (TextStyle){FACE_BOLD, 17, lit_if(transport->notch), ALIGN_CENTRE}, "%g×",
                transport_speed(transport));
    left_button(deck, WATCH_FASTER, (UiChip){"+"});
}

static void view_buttons(Deck *deck, const Broadcast *broadcast) {
    CameraMode camera = broadcast->view->rig.mode;
    right_button(deck, 62, WATCH_MENU, "Keys", 0);
    right_button(deck, 84, WATCH_ANALYSE, "Analyse", 0);
    right_button(deck, 102, WATCH_HIGHLIGHTS, "Highlights", lit_if(broadcast->listing_highlights));
    rect_cut_right(&deck->room, PADDING, 0);
    right_button(deck, 96, WATCH_CAMERA, camera == CAMERA_TV ? "Trackside" : camera_names[camera],
                 0);
    right_button(deck, 88, WATCH_DIRECTOR, "Director", lit_if(broadcast->directed));
}

static void work_time_row(Deck *deck, Rect row, Broadcast *broadcast) {
    const Transport *transport = &broadcast->transport;
    Painter *painter = deck->ui->painter;
    float width = transport->end_s < 3600 ? 66 : 84;
    paint_text(painter, rect_cut_left(&row, width, GAP), (TextStyle){FACE_BOLD},
               timeline_clock(transport->time_s).text);
    Rect end = rect_cut_right(&row, width, PADDING);
    if (transport->growing)
        button(deck, rect_centred(end, width, 22), WATCH_LIVE,
               (UiChip){"Live", .lit = transport->live ? COLOUR_BAD : 0});
    else
        paint_text(painter, end, text_aligned(STYLE_NOTE, ALIGN_RIGHT),
                   timeline_clock(transport->end_s).text);
    timeline_work(deck->ui, row, broadcast);
}

WatchCommand deck_work(Ui *ui, Rect rect, Broadcast *broadcast, const char *camera_key) {
    ui_panel(ui, rect);
    Deck deck = {ui, rect_inset(rect, MARGIN, GAP)};
    work_time_row(&deck, rect_cut_top(&deck.room, TIMELINE_HEIGHT, 2), broadcast);
    deck.room.height = BUTTON_HEIGHT;
    transport_buttons(&deck, &broadcast->transport);
    view_buttons(&deck, broadcast);
    if (deck.hovered)
        ui_tooltip(ui, (Vec2){deck.hovered_x, rect.y},
                   watch_keys_help(deck.hovered, camera_key).text);
    return deck.clicked;
}
