#include "client/game/chat.h"

#include "client/ui/field.h"

#define LINES_SHOWN_S 9.0f

/* From the bottom upwards, back to line `first`. */
static void paint_lines(Painter *painter, const Link *link, Rect rect, int first, bool shaded) {
    for (int i = link_chat_count(link) - 1; i >= first && link_chat(link, i); i--) {
        const ChatLine *line = link_chat(link, i);
        TextStyle name = {FACE_BOLD, 17, COLOUR_ACCENT};
        TextStyle words = {FACE_BODY, 17, line->from[0] ? COLOUR_TEXT : COLOUR_MUTED};
        float indent =
            line->from[0] ? minf(painter_text_width(painter, name, line->from), rect.width / 3) + 10
                          : 0;
        float height = painter_paragraph_height(painter, rect.width - indent, words, line->text);
        if (height > rect.height)
            return;
        Rect row = rect_cut_bottom(&rect, height, 2);
        if (shaded)
            paint_rect(painter, rect_inset(row, -8, -1), COLOUR_SHADE);
        if (indent > 0)
            paint_text(painter, (Rect){row.x, row.y, indent - 8, 22}, name, line->from);
        rect_cut_left(&row, indent, 0);
        paint_paragraph(painter, row, words, line->text);
    }
}

static UiEdit paint_field(Game *game, Rect rect, bool edit_now) {
    UiEdit edit =
        ui_field(game->ui, rect, "##chat", "", (UiField){"Say something…", .edit_now = edit_now});
    if (edit.entered && edit.text[0])
        link_say(game->uplink->link, edit.text);
    return edit;
}

void chat_paint_panel(Game *game, Rect rect) {
    paint_field(game, rect_cut_bottom(&rect, ROW_HEIGHT, GAP), false);
    paint_rect(game->ui->painter, rect, colour_fade(COLOUR_RAISED, 0.5f));
    paint_lines(game->ui->painter, game->uplink->link, rect_inset(rect, PADDING, 8), 0, false);
}

void chat_paint_overlay(ChatOverlay *chat, Game *game) {
    const Uplink *uplink = game->uplink;
    if (!uplink || uplink->plan.kind == PLAN_SOLO)
        return;
    Painter *painter = game->ui->painter;
    int count = link_chat_count(uplink->link);
    float left_s = LINES_SHOWN_S - (float)(game->now_s - chat->fresh_s);
    if (left_s <= 0)
        chat->first = chat->count ? chat->count : count;
    if (count != chat->count)
        chat->fresh_s = game->now_s;
    chat->count = count;

    Rect area = painter_area(painter), rect = {22, area.height - 400, 340, 196};
    Rect field = rect_cut_bottom(&rect, 32, 6);
    bool opening = game->actions.pressed[ACTION_CHAT] && !chat->typing;
    if (opening || chat->typing)
        chat->typing = paint_field(game, field, opening).editing;
    painter_push_opacity(painter, chat->typing ? 1 : smoothstepf(0, 1, left_s));
    paint_lines(painter, uplink->link, rect_inset(rect, 8, 0), chat->typing ? 0 : chat->first,
                true);
    painter_pop(painter);
}
