#include "client/game/settings_page.h"

#include "client/game/page.h"
#include "client/ui/field.h"
#include "client/ui/property_row.h"

enum { COLUMN = 700, BINDING_PATIENCE_S = 8 };

typedef struct {
    const char *entity, *property;
    const char *label; /* NULL for the property's own name */
} Setting;

static const Setting player_settings[] = {
    {"Player", "Nickname"},
    {"Player", "Units", "Speed in"},
    {"Player", "Camera"},
    {"Assists", "Gearbox", "Automatic gearbox"},
    {"Assists", "Abs", "Anti-lock brakes"},
    {"Assists", "Traction", "Traction control"},
    {"Assists", "Steering", "Steering assist"},
    {"Assists", "BrakingLine"},
    {"OutGauge", "Enabled", "OutGauge for dashboard apps"},
    {"OutGauge", "Address", "OutGauge address"},
    {"OutGauge", "Port", "OutGauge port"},
};

static const Setting control_settings[] = {
    {"Controls", "StickDeadZone"}, {"Controls", "StickCurve"}, {"Controls", "WheelDeadZone"},
    {"Controls", "PedalDeadZone"}, {"Controls", "Rumble"},     {"Controls", "MouseSensitivity"},
    {"Controls", "InvertMouse"},
};

static const Setting graphics_settings[] = {
    {"Graphics", "Quality"},
    {"Window", "FullScreen"},
    {"Graphics", "VSync", "Wait for the display"},
    {"Graphics", "FovY", "Field of view"},
    {"Graphics", "Exposure", "Brightness"},
    {"Graphics", "Shadows"},
    {"Graphics", "Reflections"},
    {"Graphics", "CubeMaps", "Reflections on cars"},
    {"Graphics", "AntiAliasing", "Anti-aliasing"},
    {"Graphics", "DetailMaps"},
    {"Graphics", "BumpMaps"},
    {"Graphics", "Bloom"},
    {"Graphics", "MotionBlur"},
    {"Graphics", "LensFlare"},
    {"Graphics", "Particles"},
    {"Graphics", "SkidMarks"},
    {"Graphics", "FrameRate", "Show the frame rate"},
    {"Graphics", "CollisionShapes", "Show collision shapes"},
};

static const Setting sound_settings[] = {
    {"Sound", "Volume"}, {"Sound", "Engines"}, {"Sound", "Effects"}, {"Sound", "Music"}};

static const Setting hud_settings[] = {{"Graphics", "Hud", "Show the HUD"},
                                       {"Player", "Mirror", "Use the mirror"}};

static void paint_binding_row(SettingsPage *page, Game *game, Rect rect, int action);
static void paint_hud_row(SettingsPage *page, Game *game, Rect rect, int element);

/* A tab may have a run of rows of its own kind, before or after its settings. */
static const struct {
    const char *title;
    const Setting *settings;
    int count;
    void (*paint_extra)(SettingsPage *page, Game *game, Rect rect, int index);
    int extra_count, extra_first;
} tabs[] = {
    {"Driver", player_settings, COUNT_OF(player_settings)},
    {"Controls", control_settings, COUNT_OF(control_settings), paint_binding_row, ACTION_COUNT, 0},
    {"Graphics", graphics_settings, COUNT_OF(graphics_settings)},
    {"Sound", sound_settings, COUNT_OF(sound_settings)},
    {"HUD", hud_settings, COUNT_OF(hud_settings), paint_hud_row, HUD_ELEMENT_COUNT,
     COUNT_OF(hud_settings)},
};

static void paint_name(SettingsPage *page, Game *game, Rect rect, const Property *property) {
    Settings *settings = &game->settings;
    UiEdit edit = ui_field(game->ui, rect, "Name", settings->player->name,
                           (UiField){settings_player_name(settings), LIMIT_NAME_CHARS});
    if (edit.committed)
        settings->player->name = settings_text(settings, edit.text);
    page->help = edit.focused ? property->help : page->help;
}

static void paint_setting(SettingsPage *page, Game *game, Rect rect, Setting setting) {
    Error error;
    Entity *entity = scene_find(game->settings.live, setting.entity);
    const Property *property = property_find(entity->type, setting.property, &error);
    if (strcmp(setting.property, "Nickname") == 0) {
        paint_name(page, game, rect, property);
        return;
    }
    UiPropertyEdit edit = ui_property(game->ui, rect, setting.label, property, entity->values,
                                      scene_arena(game->settings.live), &error);
    page->help = edit.focused ? property->help : page->help;
    if (edit.refused)
        messages_toast(&game->messages, error.text);
}

static void paint_hud_row(SettingsPage *page, Game *game, Rect rect, int element) {
    const EntityType *type = &hud_types[element];
    Words name = ui_words(type->name);
    Rect anchor = rect_cut_right(&rect, 150, GAP), scale = rect_cut_right(&rect, 170, GAP);
    paint_setting(page, game, rect, (Setting){type->name, "Visible", name.text});
    if (ui_is_focused(game->ui, ui_id(game->ui, name.text)))
        page->help = type->help;
    paint_setting(page, game, scale, (Setting){type->name, "Scale", "##scale"});
    if (element != HUD_NAME_TAGS)
        paint_setting(page, game, anchor, (Setting){type->name, "Anchor", "##anchor"});
}

static void paint_binding_row(SettingsPage *page, Game *game, Rect rect, int action) {
    static const char *const labels[FAMILY_COUNT] = {"##key", "##pad", "##wheel"};
    static const char *const nothing[FAMILY_COUNT] = {"Key…", "Gamepad…", "Wheel…"};
    Ui *ui = game->ui;
    const Property *property = &controls_type.properties[action];
    Rect name = rect_cut_left(&rect, 170, GAP);
    paint_rect(ui->painter, name, colour_fade(COLOUR_RAISED, 0.5f));
    paint_text(ui->painter, rect_inset(name, PADDING, 0), STYLE_BODY,
               ui_words(property->name).text);
    float width = (rect.width + GAP) / FAMILY_COUNT - GAP;
    for (BindingFamily family = 0; family < FAMILY_COUNT; family++) {
        UiRow cell = ui_row(ui, rect_cut_left(&rect, width, GAP), labels[family]);
        BindingText bound = controls_label(game->settings.controls, action, family);
        paint_text(ui->painter, cell.rest,
                   (TextStyle){bound.text[0] ? FACE_BOLD : FACE_BODY, 18,
                               colour_fade(cell.ink, bound.text[0] ? 1 : 0.45f), ALIGN_CENTRE},
                   bound.text[0] ? bound.text : nothing[family]);
        page->help = cell.response.focused ? property->help : page->help;
        if (cell.response.focused && ui_take(ui, UI_ERASE))
            controls_unbind(game->settings.controls, action, family,
                            scene_arena(game->settings.live));
        if (cell.response.activated)
            *page = (SettingsPage){page->tab, .binding = true, action, family,
                                   game->now_s + BINDING_PATIENCE_S};
    }
    /* How far the action is being worked, which shows whether a pedal is well calibrated. */
    Rect bar = rect_cut_bottom(&name, 3, 0);
    bar.width *= game->actions.amount[action];
    paint_rect(ui->painter, bar, COLOUR_GOOD);
}

bool settings_page_event(SettingsPage *page, Game *game, const SDL_Event *event) {
    if (!page->binding || event->type == SDL_QUIT || event->type == SDL_WINDOWEVENT)
        return false;
    if (event->type == SDL_MOUSEBUTTONDOWN ||
        (event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_ESCAPE)) {
        page->binding = false;
    } else if (calibration_handle(&page->calibration, &game->devices, event)) {
        controls_bind(game->settings.controls, page->action, &page->calibration.binding,
                      scene_arena(game->settings.live));
        page->binding = false;
    }
    return event->type != SDL_CONTROLLERBUTTONUP;
}

static void paint_binding_prompt(SettingsPage *page, Game *game) {
    static const char *const prompts[FAMILY_COUNT] = {
        "Press a key.", "Press a button, or push a stick or a trigger.",
        "Press a button, or move the wheel or pedal as far as it should go and then let it "
        "return."};
    if (page->calibration.following)
        page->binding_until_s = game->now_s + BINDING_PATIENCE_S;
    page->binding = game->now_s < page->binding_until_s;
    Rect box =
        ui_dialogue(game->ui, ui_words(controls_type.properties[page->action].name).text, 440, 84);
    paint_textf(game->ui->painter, rect_cut_bottom(&box, 24, 0), STYLE_NOTE,
                "Esc keeps it as it is, as does waiting %.0f s",
                ceil(page->binding_until_s - game->now_s));
    paint_paragraph(game->ui->painter, box, STYLE_BODY,
                    page->calibration.following ? "Now let it return." : prompts[page->family]);
}

static void paint_rows(SettingsPage *page, Game *game, Rect rect) {
    int tab = page->tab, first = tabs[tab].extra_first, extras = tabs[tab].extra_count;
    UiList list = ui_list_begin(game->ui, rect, tabs[tab].title, tabs[tab].count + extras, 36);
    for (int i = list.first; i < list.end; i++) {
        Rect row = ui_list_row(game->ui, &list, i);
        if (i >= first && i < first + extras)
            tabs[tab].paint_extra(page, game, row, i - first);
        else
            paint_setting(page, game, row, tabs[tab].settings[i < first ? i : i - extras]);
    }
    ui_list_end(game->ui, &list);
}

bool settings_page_paint(SettingsPage *page, Game *game) {
    Ui *ui = game->ui;
    const char *titles[COUNT_OF(tabs)];
    for (int i = 0; i < COUNT_OF(tabs); i++)
        titles[i] = tabs[i].title;
    page->help = NULL;
    Rect room = page_begin(ui, "Settings", COLUMN), column = rect_cut_left(&room, COLUMN, 0);
    ui_tabs(ui, rect_cut_top(&column, ROW_HEIGHT, PADDING), titles, COUNT_OF(tabs), &page->tab);
    paint_rows(page, game, column);

    const UiHint hints[] = {{UI_ERASE, "Clear"}, {UI_NEXT, "Next tab"}, {UI_BACK, "Back"}};
    int first = tabs[page->tab].paint_extra != paint_binding_row;
    page_foot(ui, page->help, hints + first, COUNT_OF(hints) - first);
    if (page->binding)
        paint_binding_prompt(page, game);
    if (!ui->mouse.held) /* not at every step of a slider's drag */
        game_save_settings(game);
    return ui_take(ui, UI_BACK);
}
