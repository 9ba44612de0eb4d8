#include "client/game/outgauge.h"

#include <arpa/inet.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    FLAG_KILOMETRES = 1 << 14,
    LIGHT_SHIFT = 1 << 0,
    LIGHT_HANDBRAKE = 1 << 2,
    LIGHT_TRACTION = 1 << 4,
    LIGHT_ABS = 1 << 10,
    DISPLAY_BYTES = 16,
};

static const Property properties[] = {
    {"Enabled", PROPERTY_BOOL, offsetof(OutGaugeSettings, enabled), "off",
     "Sends speed, revs, gear and pedals to a dashboard app while you drive"},
    {"Address", PROPERTY_TEXT, offsetof(OutGaugeSettings, address), "127.0.0.1",
     "The IPv4 address of the device that runs the app"},
    {"Port", PROPERTY_INT, offsetof(OutGaugeSettings, port), "4444", "The app's UDP port", .min = 1,
     .max = UINT16_MAX},
};

const EntityType outgauge_type = {"OutGauge", "Output for dashboard apps",
                                  ENTITY_TABLE(OutGaugeSettings, properties), .single = true};

struct OutGauge {
    int socket;
    struct sockaddr_in to;
    Buffer packet;
};

static void put_text(Buffer *out, const char *text, size_t size) {
    memset(buffer_extend(out, size), 0, size);
    snprintf((char *)out->data + out->size - size, size, "%s", text);
}

static unsigned lit_lights(const CarModel *model, const CarState *car) {
    return (car->rpm > 0.93f * model->spec.engine.limit_rpm ? LIGHT_SHIFT : 0) |
           (car->buttons & BUTTON_HANDBRAKE ? LIGHT_HANDBRAKE : 0) |
           (car->flags & CAR_TRACTION_ACTIVE ? LIGHT_TRACTION : 0) |
           (car->flags & CAR_ABS_ACTIVE ? LIGHT_ABS : 0);
}

void outgauge_pack(const CarModel *model, const CarState *car, int32_t tick, bool miles,
                   Buffer *out) {
    buffer_put_uint(out, (uint64_t)tick * 1000 / TICK_HZ, 4);
    put_text(out, model->name, 4);
    buffer_put_uint(out, miles ? 0 : FLAG_KILOMETRES, 2);
    buffer_put_uint(out, (uint64_t)(car->gear - GEAR_REVERSE), 1);
    buffer_put_uint(out, 0, 1); /* the player's number */
    /* Speed, revs, turbo, engine temperature, fuel, oil pressure and oil temperature. The nitro
     * tank is the only one that empties, so it drives the fuel gauge. */
    const float dials[] = {vec3_length(car->velocity), car->rpm, 0, 0, car->nitro, 0, 0};
    for (int i = 0; i < COUNT_OF(dials); i++)
        buffer_put_float(out, dials[i]);
    buffer_put_uint(out, LIGHT_SHIFT | LIGHT_HANDBRAKE | LIGHT_TRACTION | LIGHT_ABS, 4);
    buffer_put_uint(out, lit_lights(model, car), 4);
    buffer_put_float(out, car->throttle);
    buffer_put_float(out, car->brake);
    buffer_put_float(out, car->shift_s > 0); /* the clutch */
    put_text(out, "", DISPLAY_BYTES);
    put_text(out, "", DISPLAY_BYTES);
    buffer_put_uint(out, 0, 4); /* an id */
}

OutGauge *outgauge_open(const OutGaugeSettings *settings, Error *error) {
    OutGauge gauge = {.to = {AF_INET, htons((uint16_t)settings->port)}};
    if (inet_pton(AF_INET, settings->address, &gauge.to.sin_addr) != 1) {
        error_format(error, "OutGauge.Address \"%s\" is not an IPv4 address", settings->address);
        return NULL;
    }
    gauge.socket = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (gauge.socket < 0) {
        error_format(error, "cannot send OutGauge: %s", strerror(errno));
        return NULL;
    }
    return memcpy(memory_alloc(1, sizeof gauge), &gauge, sizeof gauge);
}

void outgauge_close(OutGauge *gauge) {
    if (!gauge)
        return;
    close(gauge->socket);
    buffer_free(&gauge->packet);
    free(gauge);
}

void outgauge_send(OutGauge *gauge, const CarModel *model, const CarState *car, int32_t tick,
                   bool miles) {
    gauge->packet.size = 0;
    outgauge_pack(model, car, tick, miles, &gauge->packet);
    sendto(gauge->socket, gauge->packet.data, gauge->packet.size, 0, (struct sockaddr *)&gauge->to,
           sizeof gauge->to);
}
