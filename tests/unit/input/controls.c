/* Keys, virtual gamepads and virtual pedals, from SDL's events to the car's input. */
#include "client/input/controls.h"
#include "client/input/calibration.h"
#include "tests/support/test.h"

typedef struct {
    Arena arena;
    Controls controls;
    Devices devices;
    Actions actions;
    Calibration calibration;
    bool learned;
} Desk;

static Desk desk;

static int set_up(void **state) {
    (void)state;
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    desk = (Desk){0};
    properties_init(&controls_type, &desk.controls, &desk.arena);
    return SDL_Init(SDL_INIT_GAMECONTROLLER);
}

static int tear_down(void **state) {
    (void)state;
    devices_free(&desk.devices);
    arena_free(&desk.arena);
    SDL_Quit();
    return 0;
}

static CarInput frame(void) {
    devices_begin_frame(&desk.devices);
    for (SDL_Event event; SDL_PollEvent(&event);) {
        desk.learned = desk.learned || calibration_handle(&desk.calibration, &desk.devices, &event);
        devices_handle(&desk.devices, &event);
    }
    actions_update(&desk.actions, &desk.controls, &desk.devices);
    return actions_car_input(&desk.actions);
}

static void key(SDL_Scancode scancode, bool down) {
    SDL_PushEvent(&(SDL_Event){
        .key = {down ? SDL_KEYDOWN : SDL_KEYUP, .state = down, .keysym.scancode = scancode}});
}

static SDL_Joystick *plug(SDL_JoystickType type, Uint16 product) {
    SDL_VirtualJoystickDesc description = {SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                           type,
                                           .naxes = 6,
                                           .nbuttons = 15,
                                           .vendor_id = 0x1234,
                                           .product_id = product};
    SDL_Joystick *joystick = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&description));
    require(joystick);
    frame();
    return joystick;
}

static void unplug(SDL_Joystick *joystick) {
    for (int i = 0; i < SDL_NumJoysticks(); i++)
        if (SDL_JoystickGetDeviceInstanceID(i) == SDL_JoystickInstanceID(joystick))
            SDL_JoystickDetachVirtual(i);
    SDL_JoystickClose(joystick);
}

static CarInput move(SDL_Joystick *joystick, int axis, int value) {
    SDL_JoystickSetVirtualAxis(joystick, axis, (Sint16)value);
    return frame();
}

/* As the settings page does it: there and back, and then the action has the binding. */
static void calibrate(SDL_Joystick *joystick, int axis, int rest, int full, Action action) {
    move(joystick, axis, full);
    move(joystick, axis, rest);
    desk.calibration = (Calibration){0};
    desk.learned = false;
    move(joystick, axis, (rest + full) / 2);
    move(joystick, axis, full);
    assert_false(desk.learned);
    move(joystick, axis, rest);
    assert_true(desk.learned);
    controls_bind(&desk.controls, action, &desk.calibration.binding, &desk.arena);
}

TEST(the_default_keys_drive) {
    key(SDL_SCANCODE_UP, true);
    key(SDL_SCANCODE_LEFT, true);
    key(SDL_SCANCODE_N, true);
    key(SDL_SCANCODE_SPACE, true);
    CarInput input = frame();
    assert_int_equal(input.throttle, PEDAL_MAX);
    assert_int_equal(input.steer, STEER_MAX);
    assert_int_equal(input.buttons, BUTTON_NITRO | BUTTON_HANDBRAKE);
    key(SDL_SCANCODE_UP, false);
    assert_int_equal(frame().throttle, 0);
}

TEST(a_tap_inside_one_frame_counts_once) {
    key(SDL_SCANCODE_R, true);
    key(SDL_SCANCODE_R, false);
    assert_int_equal(frame().buttons, BUTTON_RESET);
    assert_true(desk.actions.pressed[ACTION_RESET]);
    assert_int_equal(frame().buttons, 0);
    assert_false(desk.actions.pressed[ACTION_RESET]);
}

TEST(losing_the_focus_releases_the_keys) {
    key(SDL_SCANCODE_UP, true);
    assert_int_equal(frame().throttle, PEDAL_MAX);
    SDL_PushEvent(&(SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    assert_int_equal(frame().throttle, 0);
}

TEST(a_rebound_key_leaves_its_old_action_and_the_gamepad_alone) {
    key(SDL_SCANCODE_N, true);
    frame();
    controls_bind(&desk.controls, ACTION_THROTTLE, &desk.calibration.binding, &desk.arena);
    key(SDL_SCANCODE_UP, true);
    CarInput input = frame();
    assert_int_equal(input.throttle, PEDAL_MAX);
    assert_int_equal(input.buttons, 0);
    key(SDL_SCANCODE_N, false);
    assert_int_equal(frame().throttle, 0);
    assert_string_equal(controls_label(&desk.controls, ACTION_THROTTLE, FAMILY_GAMEPAD).text,
                        "Right trigger");
}

TEST(a_gamepad_can_come_and_go_while_it_is_driving) {
    for (int visit = 0; visit < 2; visit++) {
        SDL_Joystick *pad = plug(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 1);
        assert_int_equal(move(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, INT16_MAX).throttle,
                         PEDAL_MAX);
        assert_near(move(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 0).throttle, PEDAL_MAX / 2.0, 1);
        assert_int_equal(move(pad, SDL_CONTROLLER_AXIS_LEFTX, INT16_MAX).steer, -STEER_MAX);
        assert_int_equal(move(pad, SDL_CONTROLLER_AXIS_LEFTX, 3000).steer, 0); /* the dead zone */
        move(pad, SDL_CONTROLLER_AXIS_LEFTX, INT16_MIN);
        unplug(pad);
        CarInput input = frame();
        assert_int_equal(input.throttle, 0);
        assert_int_equal(input.steer, 0);
    }
}

TEST(pedals_may_rest_at_either_end_and_on_another_device) {
    SDL_Joystick *wheel = plug(SDL_JOYSTICK_TYPE_WHEEL, 2),
                 *pedals = plug(SDL_JOYSTICK_TYPE_UNKNOWN, 3);
    calibrate(wheel, 0, 0, -16000, ACTION_LEFT);
    calibrate(pedals, 0, INT16_MAX, INT16_MIN, ACTION_THROTTLE);
    calibrate(pedals, 1, INT16_MIN, 20000, ACTION_BRAKE);
    assert_memory_equal(&(CarInput){0}, (CarInput[]){frame()}, sizeof(CarInput));

    assert_near(move(wheel, 0, -8000).steer, STEER_MAX / 2.0, 1);
    assert_int_equal(frame().throttle, 0);
    assert_near(move(pedals, 0, 0).throttle, PEDAL_MAX / 2.0, 1);
    assert_int_equal(move(pedals, 0, 31500).throttle, 0); /* a foot resting on it */
    assert_int_equal(move(pedals, 1, 20000).brake, PEDAL_MAX);

    /* Plugged in again, their axes read 0 until they first move; that is not half pressed. */
    unplug(pedals);
    assert_int_equal(frame().brake, 0);
    pedals = plug(SDL_JOYSTICK_TYPE_UNKNOWN, 3);
    assert_int_equal(frame().throttle, 0);
    assert_int_equal(move(pedals, 0, INT16_MIN).throttle, PEDAL_MAX);
    unplug(pedals);
    unplug(wheel);
}

TEST(bindings_read_back_as_written_and_nonsense_is_refused) {
    const char *const good[] = {"key Left Shift", "pad leftshoulder", "pad righty-",
                                "device 0300000012340000abcd000000000000 axis 2 32767 -32768",
                                "device 0300000012340000abcd000000000000 hat 1 4"};
    const char *const bad[] = {"",
                               "key Nope",
                               "pad leftx",
                               "pad a+",
                               "device 03 button 1",
                               "device 0300000012340000abcd000000000000 axis 99 0 1",
                               "device 0300000012340000abcd000000000000 axis 1 5 5",
                               "device 0300000012340000abcd000000000000 button -1"};
    Binding binding;
    Error error;
    for (int i = 0; i < COUNT_OF(good); i++) {
        assert_ok(binding_parse(good[i], &binding, &error), error);
        assert_string_equal(binding_format(&binding).text, good[i]);
    }
    for (int i = 0; i < COUNT_OF(bad); i++)
        assert_false(binding_parse(bad[i], &binding, &error));
}

#define DESK_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        DESK_TEST(the_default_keys_drive),
        DESK_TEST(a_tap_inside_one_frame_counts_once),
        DESK_TEST(losing_the_focus_releases_the_keys),
        DESK_TEST(a_rebound_key_leaves_its_old_action_and_the_gamepad_alone),
        DESK_TEST(a_gamepad_can_come_and_go_while_it_is_driving),
        DESK_TEST(pedals_may_rest_at_either_end_and_on_another_device),
        cmocka_unit_test(bindings_read_back_as_written_and_nonsense_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
