/* OutGauge: the UDP packet that dashboard apps read, sent while the player drives. */
#pragma once

#include "common/race/race.h"

enum { OUTGAUGE_BYTES = 96 };

typedef struct {
    bool enabled;
    const char *address;
    int port;
} OutGaugeSettings;

extern const EntityType outgauge_type;

/* Appends one packet. */
void outgauge_pack(const CarModel *model, const CarState *car, int32_t tick, bool miles,
                   Buffer *out);

typedef struct OutGauge OutGauge;

/* NULL if the address is not one. */
OutGauge *outgauge_open(const OutGaugeSettings *settings, Error *error);
/* NULL is allowed. */
void outgauge_close(OutGauge *gauge);

/* Never waits, and does not mind if nobody listens. */
void outgauge_send(OutGauge *gauge, const CarModel *model, const CarState *car, int32_t tick,
                   bool miles);
