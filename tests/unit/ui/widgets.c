/* The widgets, worked by keys, mouse and gamepad; and text at its edges. */
#include "client/ui/field.h"
#include "tests/support/client/studio.h"
#include "tests/support/test.h"

enum { WIDTH = 960, HEIGHT = 720, ROWS = 10000 };

/* A button beside a field, over a slider and a long list. */
typedef struct {
    Studio *studio;
    Ui *ui;
    int presses, chosen, rows_described;
    char name[NAME_BYTES];
    float volume;
    bool went_back;
} Form;

static Form form;

static int open_studio(void **state) {
    (void)state;
    form.studio = studio_open(WIDTH, HEIGHT);
    return 0;
}

static int close_studio(void **state) {
    (void)state;
    studio_close(form.studio);
    return 0;
}

static void frames(int count) {
    Ui *ui = form.ui;
    for (int frame = 0; frame < count; frame++) {
        ui_begin(ui, WIDTH, HEIGHT, ui->now_s + 0.05);
        form.presses += ui_button(ui, (Rect){0, 0, 200, 40}, "Go");
        ui_field_into(ui, (Rect){210, 0, 300, 40}, "Name", form.name, sizeof form.name,
                      (UiField){.max_chars = 5});
        ui_slider(ui, (Rect){0, 50, 510, 40}, "##volume", (UiRange){0, 1, 0.05f}, &form.volume);
        UiList list = ui_list_begin(ui, (Rect){0, 100, 510, 200}, "list", ROWS, ROW_HEIGHT);
        for (int i = list.first; i < list.end; i++)
            if (ui_button(ui, ui_list_row(ui, &list, i), "Row"))
                form.chosen = i;
        ui_list_end(ui, &list);
        form.rows_described = list.end - list.first;
        form.went_back |= ui_take(ui, UI_BACK);
        ui_end(ui);
    }
}

static int set_up(void **state) {
    (void)state;
    Error error;
    form = (Form){form.studio, ui_create(&error), .chosen = -1, .volume = 0.5f};
    assert_ok(form.ui, error);
    frames(1);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    ui_free(form.ui);
    return 0;
}

static void key(SDL_Keycode code, int times) {
    for (int i = 0; i < times; i++)
        ui_handle(form.ui, &(SDL_Event){.key = {SDL_KEYDOWN, .keysym.sym = code}}, 1);
}

static void type(const char *text) {
    SDL_Event event = {.text = {SDL_TEXTINPUT}};
    SDL_strlcpy(event.text.text, text, sizeof event.text.text);
    ui_handle(form.ui, &event, 1);
}

static void pad(SDL_GameControllerButton button) {
    ui_handle(form.ui, &(SDL_Event){.cbutton = {SDL_CONTROLLERBUTTONDOWN, .button = button}}, 1);
    ui_handle(form.ui, &(SDL_Event){.cbutton = {SDL_CONTROLLERBUTTONUP, .button = button}}, 1);
}

static void drag(int from_x, int from_y, int to_x, int to_y) {
    ui_handle(form.ui, &(SDL_Event){.motion = {SDL_MOUSEMOTION, .x = from_x, .y = from_y}}, 1);
    ui_handle(form.ui, &(SDL_Event){.button = {SDL_MOUSEBUTTONDOWN, .button = 1, .clicks = 1}}, 1);
    ui_handle(form.ui, &(SDL_Event){.motion = {SDL_MOUSEMOTION, .x = to_x, .y = to_y}}, 1);
    frames(2);
    ui_handle(form.ui, &(SDL_Event){.button = {SDL_MOUSEBUTTONUP, .button = 1}}, 1);
    frames(1);
}

TEST(keys_that_arrive_in_one_frame_all_count_and_a_list_follows_the_focus) {
    key(SDLK_RETURN, 2);
    key(SDLK_DOWN, 1);
    key(SDLK_RIGHT, 3);
    key(SDLK_DOWN, 31);
    key(SDLK_RETURN, 1);
    frames(40);
    assert_int_equal(form.presses, 2);
    assert_true(form.volume == 0.65f);
    assert_int_equal(form.chosen, 30);
    assert_true(form.rows_described < 12);
    drag(100, 290, 100, 290);
    assert_int_equal(form.chosen, 30);
}

TEST(a_click_must_end_where_it_began_but_a_slider_follows_anywhere) {
    drag(50, 20, 50, 400);
    assert_int_equal(form.presses, 0);
    drag(50, 20, 60, 25);
    assert_int_equal(form.presses, 1);
    drag(200, 70, 900, 600);
    assert_true(form.volume == 1);
}

TEST(a_field_edits_whole_characters_up_to_its_limit) {
    key(SDLK_RIGHT, 1);
    type("Жукéx and more");
    key(SDLK_BACKSPACE, 1);
    key(SDLK_LEFT, 2);
    key(SDLK_DELETE, 1);
    type("\tΩ");
    key(SDLK_RETURN, 1);
    frames(9);
    assert_string_equal(form.name, "ЖуΩé");

    type("other");
    key(SDLK_ESCAPE, 1);
    frames(3);
    assert_string_equal(form.name, "ЖуΩé");
    assert_false(form.went_back);
}

TEST(a_gamepad_moves_chooses_and_spells) {
    const SDL_GameControllerButton buttons[] = {
        SDL_CONTROLLER_BUTTON_DPAD_RIGHT, SDL_CONTROLLER_BUTTON_A,
        SDL_CONTROLLER_BUTTON_DPAD_UP,    SDL_CONTROLLER_BUTTON_DPAD_RIGHT,
        SDL_CONTROLLER_BUTTON_DPAD_UP,    SDL_CONTROLLER_BUTTON_A,
        SDL_CONTROLLER_BUTTON_B};
    for (int i = 0; i < COUNT_OF(buttons); i++)
        pad(buttons[i]);
    frames(9);
    assert_string_equal(form.name, "ab");
    assert_true(form.went_back);

    /* A stick that is held repeats. */
    ui_handle(form.ui,
              &(SDL_Event){.caxis = {SDL_CONTROLLERAXISMOTION, .axis = SDL_CONTROLLER_AXIS_LEFTY,
                                     .value = 30000}},
              1);
    frames(30);
    pad(SDL_CONTROLLER_BUTTON_A);
    frames(2);
    assert_in_range(form.chosen, 5, 15);
}

TEST(text_stays_inside_its_rectangle) {
    const char *text = "WWWW Ελληνικά Кириллица \xff WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW";
    const Rect box = {100, 100, 200, 60};
    for (int paragraph = 0; paragraph < 2; paragraph++) {
        ui_begin(form.ui, WIDTH, HEIGHT, 0);
        (paragraph ? paint_paragraph : paint_text)(form.ui->painter, box, STYLE_BODY, text);
        studio_begin(form.studio, 0, true);
        canvas_clear(form.studio->renderer, (Rgba){0, 0, 0, 255});
        painter_flush(form.ui->painter, form.studio->renderer);
        Image image = studio_finish(form.studio);
        int lit[2] = {0};
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++)
                lit[rect_contains(rect_inset(box, -1, -1), (Vec2){x, y})] +=
                    image.pixels[y * WIDTH + x].g > 60;
        assert_int_equal(lit[false], 0);
        assert_true(lit[true] > 500);
        image_free(&image);
    }
}

#define FORM_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        FORM_TEST(keys_that_arrive_in_one_frame_all_count_and_a_list_follows_the_focus),
        FORM_TEST(a_click_must_end_where_it_began_but_a_slider_follows_anywhere),
        FORM_TEST(a_field_edits_whole_characters_up_to_its_limit),
        FORM_TEST(a_gamepad_moves_chooses_and_spells),
        FORM_TEST(text_stays_inside_its_rectangle),
    };
    return cmocka_run_group_tests(tests, open_studio, close_studio);
}
