/* The program that decodes one stream of a movie or a piece of music, as calls.h describes. */
#include <stdio.h>
#include <string.h>

#include "client/video/ffmpeg/ffmpeg.h"
#include "common/base/bytes.h"
#include "common/base/limits.h"
#include "common/base/memory.h"

typedef struct {
    AVFormatContext *format;
    AVCodecContext *codec;
    const AVStream *stream;
    AVPacket *packet;
    AVFrame *frame, *sound;
    struct SwsContext *scaler;
    SwrContext *resampler;
    Buffer pixels;
} Decoder;

static int open_stream(Decoder *decoder, const char *path, MovieStream kind) {
    int status = avformat_open_input(&decoder->format, ffmpeg_url(path).text, NULL, NULL);
    if (status >= 0)
        status = avformat_find_stream_info(decoder->format, NULL);
    const AVCodec *codec = NULL;
    if (status >= 0)
        status = av_find_best_stream(decoder->format,
                                     kind == MOVIE_SOUND ? AVMEDIA_TYPE_AUDIO : AVMEDIA_TYPE_VIDEO,
                                     -1, -1, &codec, 0);
    if (status < 0)
        return status;
    decoder->stream = decoder->format->streams[status];
    decoder->codec = avcodec_alloc_context3(codec);
    decoder->codec->max_pixels = (int64_t)LIMIT_IMAGE_PIXELS * LIMIT_IMAGE_PIXELS;
    status = avcodec_parameters_to_context(decoder->codec, decoder->stream->codecpar);
    return status < 0 ? status : avcodec_open2(decoder->codec, codec, NULL);
}

static void decoder_free(Decoder *decoder) {
    avformat_close_input(&decoder->format);
    avcodec_free_context(&decoder->codec);
    av_packet_free(&decoder->packet);
    av_frame_free(&decoder->frame);
    av_frame_free(&decoder->sound);
    sws_freeContext(decoder->scaler);
    swr_free(&decoder->resampler);
    buffer_free(&decoder->pixels);
    free(decoder);
}

static Decoder *decoder_open(const char *path, MovieStream stream, Error *error) {
    av_log_set_level(AV_LOG_QUIET);
    Decoder *decoder = memory_alloc(1, sizeof *decoder);
    *decoder = (Decoder){.packet = av_packet_alloc(),
                         .frame = av_frame_alloc(),
                         .sound = av_frame_alloc(),
                         .resampler = swr_alloc()};
    if (ffmpeg_check(open_stream(decoder, path, stream), path, error))
        return decoder;
    decoder_free(decoder);
    return NULL;
}

static bool decode_frame(Decoder *decoder) {
    int status;
    while ((status = avcodec_receive_frame(decoder->codec, decoder->frame)) == AVERROR(EAGAIN)) {
        if (av_read_frame(decoder->format, decoder->packet) < 0)
            avcodec_send_packet(decoder->codec, NULL);
        else if (decoder->packet->stream_index == decoder->stream->index)
            avcodec_send_packet(decoder->codec, decoder->packet);
        av_packet_unref(decoder->packet);
    }
    return status >= 0;
}

static bool convert_picture(Decoder *decoder, MoviePiece *piece) {
    const AVFrame *frame = decoder->frame;
    decoder->scaler = sws_getCachedContext(decoder->scaler, frame->width, frame->height,
                                           frame->format, frame->width, frame->height,
                                           AV_PIX_FMT_RGBA, SWS_BILINEAR, NULL, NULL, NULL);
    decoder->pixels.size = 0;
    /* The scaler's vector code may write a little past the last row. */
    uint8_t *pixels =
        buffer_extend(&decoder->pixels, 4 * (size_t)frame->width * (size_t)frame->height +
                                            AV_INPUT_BUFFER_PADDING_SIZE);
    piece->data = pixels;
    piece->width = frame->width;
    piece->height = frame->height;
    return decoder->scaler &&
           sws_scale(decoder->scaler, (const uint8_t *const *)frame->data, frame->linesize, 0,
                     frame->height, (uint8_t *const[4]){pixels},
                     (const int[4]){4 * frame->width}) > 0;
}

static bool convert_sound(Decoder *decoder, MoviePiece *piece) {
    AVFrame *sound = decoder->sound;
    av_frame_unref(sound);
    sound->format = AV_SAMPLE_FMT_S16;
    sound->sample_rate = MOVIE_SOUND_HZ;
    sound->ch_layout = (AVChannelLayout)AV_CHANNEL_LAYOUT_STEREO;
    AVChannelLayout *layout = &decoder->frame->ch_layout;
    if (layout->order == AV_CHANNEL_ORDER_UNSPEC)
        av_channel_layout_default(layout, layout->nb_channels);
    bool ok = swr_convert_frame(decoder->resampler, sound, decoder->frame) >= 0;
    piece->data = sound->data[0];
    piece->frames = sound->nb_samples;
    return ok;
}

static bool decoder_next(Decoder *decoder, MoviePiece *piece) {
    if (!decode_frame(decoder))
        return false;
    int64_t stamp = decoder->frame->best_effort_timestamp;
    *piece = (MoviePiece){
        stamp == AV_NOPTS_VALUE ? 0 : (double)stamp * av_q2d(decoder->stream->time_base)};
    return decoder->codec->codec_type == AVMEDIA_TYPE_VIDEO ? convert_picture(decoder, piece)
                                                            : convert_sound(decoder, piece);
}

static bool put(const void *data, size_t size) {
    return (size == 0 || fwrite(data, size, 1, stdout) == 1) && fflush(stdout) == 0;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("Chicane runs this program to play its music and its intro.\n", stderr);
        return 2;
    }
    Error error = {0};
    Decoder *decoder =
        decoder_open(argv[2], strcmp(argv[1], "sound") == 0 ? MOVIE_SOUND : MOVIE_PICTURES, &error);
    bool ok = put(&error, sizeof error);
    if (!decoder)
        return EXIT_FAILURE;
    for (MoviePiece piece; ok && decoder_next(decoder, &piece);)
        ok = put(&piece, sizeof piece) && put(piece.data, movie_piece_bytes(&piece));
    decoder_free(decoder);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
