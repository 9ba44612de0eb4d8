#include "server/outlet.h"

#include <unistd.h>

#include "common/replay/sink.h"

static ssize_t write_to_sink(void *sink, const char *text, size_t size) {
    sink_write(sink, (Bytes){(const uint8_t *)text, size});
    return (ssize_t)size;
}

static int close_sink(void *sink) {
    Error ignored; /* there is nowhere left to say it */
    return sink_close(sink, &ignored) ? 0 : EOF;
}

FILE *outlet_open(FILE *stream) {
    cookie_io_functions_t functions = {.write = write_to_sink, .close = close_sink};
    return fopencookie(sink_adopt(dup(fileno(stream)), "output"), "w", functions);
}
