/* The middle of the editor: the picture, its tools, and what the left button does in it. */
#include "client/editor/commands.h"
#include "client/editor/tools.h"

#define CLICK_SLACK 3.0f

static const struct {
    const char *label, *help, *hint;
} tools[TOOL_COUNT] = {
    {"Move", "Select and move things (1)",
     "Click to select  ·  drag to pan  ·  right-drag to turn  ·  wheel to zoom  ·  W A S D Q E to "
     "fly"},
    {"Turn", "Turn what is selected (2)", "Drag a ring to turn; with Ctrl, in steps of 15°"},
    {"Scale", "Resize what is selected (3)",
     "Drag the disc to scale evenly, or a block to stretch along its axis"},
    {"Road", "Shape the centre line (4)",
     "Drag a point  ·  blue: height  ·  green: width  ·  violet: banking  ·  double-click to add  "
     "·  "
     "Del to remove"},
    {"Gates", "Place the start line and the checkpoints (5)",
     "Drag the start line or a checkpoint along the road  ·  double-click to add  ·  Del to "
     "remove"},
    {"TV", "Place the TV cameras (6)",
     "Drag a camera  ·  blue: height  ·  double-click to add  ·  Del to remove"},
};

static void show_tools(Editor *editor, Ui *ui, Rect strip) {
    static const Command aids[] = {DO_SNAP, DO_FRAME, DO_SKY};
    paint_rect(ui->painter, strip, COLOUR_SIDE);
    strip = rect_inset(strip, 0, GAP);
    float width = minf((strip.width - 2 * MARGIN) / (TOOL_COUNT + COUNT_OF(aids)), 72);
    command_buttons(editor, ui, rect_cut_right(&strip, width * COUNT_OF(aids), 0), aids,
                    COUNT_OF(aids));
    for (Tool tool = 0; tool < TOOL_COUNT; tool++) {
        ToolButton button = {tools[tool].label, tools[tool].help,
                             tool < TOOL_ROAD || editor_course(editor).spec, editor->tool == tool};
        Rect rect = rect_cut_left(&strip, width, tool + 1 == TOOL_ROAD ? MARGIN : 0);
        if (tool_button(editor, ui, rect, button) ||
            (button.enabled && !editor->drag.active && ui_take_key(ui, SDLK_1 + (int)tool, 0)))
            editor_set_tool(editor, tool);
    }
}

static void begin_drag(Editor *editor, const Toolset *toolset, const UiMouse *mouse) {
    Handle handles[MOST_HANDLES];
    int index =
        handles_pick(handles, toolset->handles(editor, handles), &editor->eye, mouse->position);
    if (index < 0 && toolset->press && toolset->press(editor, mouse->position, mouse->clicks) &&
        toolset->handles(editor, handles))
        index = 0;
    editor->drag = (Drag){true, .index = index, .from = mouse->position};
    if (index >= 0)
        editor->drag.handle = handles[index];
}

static void work_drag(Editor *editor, const Toolset *toolset, const UiMouse *mouse, bool held) {
    Drag *drag = &editor->drag;
    if (held && !drag->active)
        begin_drag(editor, toolset, mouse);
    if (!drag->active)
        return;
    drag->moved |= vec2_distance(mouse->position, drag->from) > CLICK_SLACK;
    HandleMove move;
    if (drag->moved && drag->index >= 0 && vec2_length(mouse->motion) > 0 &&
        handle_move(&drag->handle, &editor->eye, drag->from, mouse->position, &move)) {
        document_restart(editor_document(editor));
        toolset->drag(editor, &move, mouse->position);
    }
    if (held)
        return;
    if (!drag->moved && drag->index < 0)
        toolset->click(editor, mouse->position);
    *drag = (Drag){0};
}

static void paint_banner(Painter *painter, Rect *area, Colour colour, const char *text) {
    const TextStyle style = {FACE_BODY, 16};
    float height = painter_paragraph_height(painter, area->width - 3 * MARGIN, style, text);
    Rect banner = rect_cut_bottom(area, height + MARGIN, GAP);
    paint_rect(painter, banner, COLOUR_PANEL);
    paint_rect(painter, rect_cut_left(&banner, GAP, 0), colour);
    paint_paragraph(painter, rect_inset(banner, MARGIN, GAP - 1), style, text);
}

static void paint_banners(const Editor *editor, Painter *painter, Rect area) {
    const Preview *preview = &editor->preview;
    const Error *faults[] = {&preview->track_fault, &preview->car_fault};
    for (int i = 0; i < COUNT_OF(faults); i++) {
        Error text = *faults[i];
        error_add_context(&text, "This %s cannot be raced", i ? "car" : "track");
        if (faults[i]->text[0])
            paint_banner(painter, &area, COLOUR_BAD, text.text);
    }
    if (editor_changes_race(editor))
        paint_banner(
            painter, &area, COLOUR_ACCENT,
            "The physics have changed, so the race will restart when you go back to it (F1)");
}

void viewport_show(Editor *editor, Ui *ui, Rect area, float frame_s) {
    show_tools(editor, ui, rect_cut_top(&area, BAR_HEIGHT + 2 * GAP, 0));
    ui_prefer_next(ui);
    UiResponse response = ui_interact(ui, ui_id(ui, "viewport"), area);
    bool pointed_at = !ui->disabled && rect_contains(area, ui->mouse.position);
    if (pointed_at || editor->drag.active)
        editor->hint = tools[editor->tool].hint;
    flight_control(editor, ui, area, pointed_at, frame_s);
    work_drag(editor, editor_uses_marks(editor) ? &track_tools : &object_tools, &ui->mouse,
              response.held);

    const Toolset *toolset = editor_uses_marks(editor) ? &track_tools : &object_tools;
    Handle handles[MOST_HANDLES];
    int count = toolset->handles(editor, handles);
    int lit = editor->drag.active ? editor->drag.index
                                  : handles_pick(handles, count, &editor->eye, ui->mouse.position);
    painter_push_clip(ui->painter, area);
    toolset->paint(editor, ui);
    handles_paint(handles, count, lit, &editor->eye, ui->painter);
    paint_banners(editor, ui->painter, rect_inset(area, MARGIN, MARGIN));
    painter_pop(ui->painter);
}
