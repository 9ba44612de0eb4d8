/* Decodes one stream of a movie or a piece of music. */
#include "client/video/ffmpeg/ffmpeg.h"
#include "common/base/bytes.h"
#include "common/base/limits.h"
#include "common/base/memory.h"

struct MovieReader {
    AVFormatContext *format;
    AVCodecContext *codec;
    const AVStream *stream;
    AVPacket *packet;
    AVFrame *frame, *sound;
    struct SwsContext *scaler;
    SwrContext *resampler;
    Buffer pixels;
};

static int open_stream(MovieReader *reader, const char *path, MovieStream kind) {
    int status = avformat_open_input(&reader->format, ffmpeg_url(path).text, NULL, NULL);
    if (status >= 0)
        status = avformat_find_stream_info(reader->format, NULL);
    const AVCodec *codec = NULL;
    if (status >= 0)
        status = av_find_best_stream(reader->format,
                                     kind == MOVIE_SOUND ? AVMEDIA_TYPE_AUDIO : AVMEDIA_TYPE_VIDEO,
                                     -1, -1, &codec, 0);
    if (status < 0)
        return status;
    reader->stream = reader->format->streams[status];
    reader->codec = avcodec_alloc_context3(codec);
    reader->codec->max_pixels = (int64_t)LIMIT_IMAGE_PIXELS * LIMIT_IMAGE_PIXELS;
    status = avcodec_parameters_to_context(reader->codec, reader->stream->codecpar);
    return status < 0 ? status : avcodec_open2(reader->codec, codec, NULL);
}

static void reader_free(MovieReader *reader) {
    avformat_close_input(&reader->format);
    avcodec_free_context(&reader->codec);
    av_packet_free(&reader->packet);
    av_frame_free(&reader->frame);
    av_frame_free(&reader->sound);
    sws_freeContext(reader->scaler);
    swr_free(&reader->resampler);
    buffer_free(&reader->pixels);
    free(reader);
}

static MovieReader *reader_open(const char *path, MovieStream stream, Error *error) {
    av_log_set_level(AV_LOG_QUIET);
    MovieReader *reader = memory_alloc(1, sizeof *reader);
    *reader = (MovieReader){.packet = av_packet_alloc(),
                            .frame = av_frame_alloc(),
                            .sound = av_frame_alloc(),
                            .resampler = swr_alloc()};
    if (ffmpeg_check(open_stream(reader, path, stream), path, error))
        return reader;
    reader_free(reader);
    return NULL;
}

static bool decode_frame(MovieReader *reader) {
    int status;
    while ((status = avcodec_receive_frame(reader->codec, reader->frame)) == AVERROR(EAGAIN)) {
        if (av_read_frame(reader->format, reader->packet) < 0)
            avcodec_send_packet(reader->codec, NULL);
        else if (reader->packet->stream_index == reader->stream->index)
            avcodec_send_packet(reader->codec, reader->packet);
        av_packet_unref(reader->packet);
    }
    return status >= 0;
}

static bool convert_picture(MovieReader *reader, MoviePiece *piece) {
    const AVFrame *frame = reader->frame;
    reader->scaler = sws_getCachedContext(reader->scaler, frame->width, frame->height,
                                          frame->format, frame->width, frame->height,
                                          AV_PIX_FMT_RGBA, SWS_BILINEAR, NULL, NULL, NULL);
    reader->pixels.size = 0;
    /* The scaler's vector code may write a little past the last row. */
    uint8_t *pixels =
        buffer_extend(&reader->pixels, 4 * (size_t)frame->width * (size_t)frame->height +
                                           AV_INPUT_BUFFER_PADDING_SIZE);
    piece->data = pixels;
    piece->width = frame->width;
    piece->height = frame->height;
    return reader->scaler &&
           sws_scale(reader->scaler, (const uint8_t *const *)frame->data, frame->linesize, 0,
                     frame->height, (uint8_t *const[4]){pixels},
                     (const int[4]){4 * frame->width}) > 0;
}

static bool convert_sound(MovieReader *reader, MoviePiece *piece) {
    AVFrame *sound = reader->sound;
    av_frame_unref(sound);
    sound->format = AV_SAMPLE_FMT_S16;
    sound->sample_rate = MOVIE_SOUND_HZ;
    sound->ch_layout = (AVChannelLayout)AV_CHANNEL_LAYOUT_STEREO;
    AVChannelLayout *layout = &reader->frame->ch_layout;
    if (layout->order == AV_CHANNEL_ORDER_UNSPEC)
        av_channel_layout_default(layout, layout->nb_channels);
    bool ok = swr_convert_frame(reader->resampler, sound, reader->frame) >= 0;
    piece->data = sound->data[0];
    piece->frames = sound->nb_samples;
    return ok;
}

static bool reader_next(MovieReader *reader, MoviePiece *piece) {
    if (!decode_frame(reader))
        return false;
    int64_t stamp = reader->frame->best_effort_timestamp;
    *piece = (MoviePiece){
        stamp == AV_NOPTS_VALUE ? 0 : (double)stamp * av_q2d(reader->stream->time_base)};
    return reader->codec->codec_type == AVMEDIA_TYPE_VIDEO ? convert_picture(reader, piece)
                                                           : convert_sound(reader, piece);
}

const ReaderCalls reader_calls = {reader_open, reader_next, reader_free};
