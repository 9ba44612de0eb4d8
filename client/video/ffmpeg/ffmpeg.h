/* What the movie writer and the decoder share. */
#pragma once

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libswresample/swresample.h>
#include <libswscale/swscale.h>

#include "client/video/calls.h"
#include "common/base/path.h"

/* Whether an FFmpeg call succeeded; if not, the error says why. */
static inline bool ffmpeg_check(int status, const char *path, Error *error) {
    return status >= 0 || error_set(error, "%s: %s", path, av_err2str(status));
}

/* A file's name as FFmpeg wants it, so that a colon in it is never taken for a protocol. */
static inline Path ffmpeg_url(const char *path) {
    return path_format("file:%s", path);
}
