/* The commands of chicane-replay. Each prints its result, or describes why it has none. */
#pragma once

#include "common/base/limits.h"
#include "common/scene/property.h"

typedef enum { FORMAT_BY_NAME, FORMAT_CSV, FORMAT_MOTEC } ExportFormat;

#define TIME_NOT_GIVEN (-LIMIT_RECORDING_S)

/* What the command line asks for. Each command reads only the options that it has. */
typedef struct {
    TextList operands; /* as many as the command takes */
    bool json;
    const char *output; /* empty if not given, like `driver` */
    const char *driver;
    int lap; /* 0 for all */
    ExportFormat format;
    float from_s, to_s; /* or TIME_NOT_GIVEN */
} Request;

bool command_info(const Request *request, Error *error);
bool command_laps(const Request *request, Error *error);
bool command_compare(const Request *request, Error *error);
bool command_report(const Request *request, Error *error);
bool command_export(const Request *request, Error *error);
bool command_verify(const Request *request, Error *error);
bool command_cut(const Request *request, Error *error);

/* A lap as the command line names it. */
typedef struct {
    const char *file, *driver;
    int number; /* or BEST_LAP */
} LapName;

/* Reads FILE:DRIVER:N or FILE:DRIVER:best, where both FILE and DRIVER may have colons of their own.
 */
bool lap_name_parse(const char *text, LapName *name, Arena *arena, Error *error);
