/* Encodes pictures and sound into a movie. */
#include <libavutil/opt.h>
#include <stdio.h>

#include "client/video/ffmpeg/ffmpeg.h"
#include "common/base/file.h"
#include "common/base/memory.h"

enum { KEY_FRAME_S = 2, SOUND_BITS_PER_S = 128000, PCM_BLOCK_FRAMES = 1024 };

typedef struct {
    AVCodecContext *codec; /* NULL if the format has no such stream */
    AVStream *stream;
    AVFrame *frame;
} Encoder;

struct MovieWriter {
    Path path;
    FileDraft draft;
    AVFormatContext *format;
    AVPacket *packet;
    Encoder video, sound;
    int width; /* of the pictures given */
    struct SwsContext *scaler;
    SwrContext *resampler; /* also holds the sound that does not fill a block yet */
};

static bool check(const MovieWriter *writer, int status, Error *error) {
    return ffmpeg_check(status, writer->path.text, error);
}

/* The formats that an encoder takes, or NULL if it does not say. FFmpeg 7.1 replaced the fields
 * with a call. */
static const void *supported_formats(const AVCodec *codec) {
    bool is_video = codec->type == AVMEDIA_TYPE_VIDEO;
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(61, 13, 100)
    const void *formats = NULL;
    avcodec_get_supported_config(
        NULL, codec, is_video ? AV_CODEC_CONFIG_PIX_FORMAT : AV_CODEC_CONFIG_SAMPLE_FORMAT, 0,
        &formats, NULL);
    return formats;
#else
    return is_video ? (const void *)codec->pix_fmts : (const void *)codec->sample_fmts;
#endif
}

static bool create_encoder(MovieWriter *writer, Encoder *encoder, enum AVCodecID id, Error *error) {
    const AVCodec *codec = avcodec_find_encoder(id);
    if (!codec)
        return error_set(error, "%s: this FFmpeg cannot encode %s", writer->path.text,
                         avcodec_get_name(id));
    *encoder = (Encoder){avcodec_alloc_context3(codec), avformat_new_stream(writer->format, NULL),
                         av_frame_alloc()};
    if (writer->format->oformat->flags & AVFMT_GLOBALHEADER)
        encoder->codec->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    encoder->frame->pts = 0;
    return true;
}

static bool start_encoder(MovieWriter *writer, Encoder *encoder, Error *error) {
    encoder->stream->time_base = encoder->codec->time_base;
    return check(writer, avcodec_open2(encoder->codec, NULL, NULL), error) &&
           check(writer, avcodec_parameters_from_context(encoder->stream->codecpar, encoder->codec),
                 error);
}

static bool open_video(MovieWriter *writer, MovieFormat format, Error *error) {
    enum AVCodecID id =
        av_guess_codec(writer->format->oformat, NULL, writer->path.text, NULL, AVMEDIA_TYPE_VIDEO);
    /* AVI's usual codec needs three times the room. */
    bool is_avi = strcmp(writer->format->oformat->name, "avi") == 0;
    id = is_avi ? AV_CODEC_ID_H264 : id;
    if (id == AV_CODEC_ID_NONE || !create_encoder(writer, &writer->video, id, error))
        return id == AV_CODEC_ID_NONE;
    AVCodecContext *codec = writer->video.codec;
    AVFrame *frame = writer->video.frame;
    /* Colour is stored for pairs of pixels, so sizes must be even. */
    frame->width = codec->width = format.width & ~1;
    frame->height = codec->height = format.height & ~1;
    const enum AVPixelFormat *formats = supported_formats(codec->codec);
    frame->format = codec->pix_fmt =
        formats ? avcodec_find_best_pix_fmt_of_list(formats, AV_PIX_FMT_YUV420P, 0, NULL)
                : AV_PIX_FMT_YUV420P;
    codec->colorspace = AVCOL_SPC_SMPTE170M; /* what the scaler makes */
    codec->time_base = (AVRational){1, format.frames_per_s};
    codec->framerate = (AVRational){format.frames_per_s, 1};
    codec->gop_size = KEY_FRAME_S * format.frames_per_s;
    if (is_avi)
        codec->max_b_frames = 0; /* it has no time stamps to put them in order by */
    codec->thread_count = 0;
    /* Constant quality: newer codecs have their own setting for it, older ones a quantiser. */
    codec->bit_rate = 0;
    av_opt_set(codec, "preset", "veryfast", AV_OPT_SEARCH_CHILDREN);
    av_opt_set(codec, "cpu-used", "5", AV_OPT_SEARCH_CHILDREN);
    if (av_opt_set_int(codec, "crf", format.compression, AV_OPT_SEARCH_CHILDREN) < 0) {
        codec->flags |= AV_CODEC_FLAG_QSCALE;
        frame->quality = codec->global_quality = format.compression * FF_QP2LAMBDA / 4;
    }
    writer->scaler = sws_getContext(frame->width, frame->height, AV_PIX_FMT_RGBA, frame->width,
                                    frame->height, codec->pix_fmt, SWS_BILINEAR, NULL, NULL, NULL);
    return check(writer, writer->scaler ? 0 : AVERROR(EINVAL), error) &&
           start_encoder(writer, &writer->video, error) &&
           check(writer, av_frame_get_buffer(frame, 0), error);
}

static bool open_sound(MovieWriter *writer, Error *error) {
    enum AVCodecID id = writer->format->oformat->audio_codec;
    if (id == AV_CODEC_ID_NONE || !create_encoder(writer, &writer->sound, id, error))
        return id == AV_CODEC_ID_NONE;
    AVCodecContext *codec = writer->sound.codec;
    AVFrame *frame = writer->sound.frame;
    const enum AVSampleFormat *formats = supported_formats(codec->codec);
    frame->format = codec->sample_fmt = formats ? formats[0] : AV_SAMPLE_FMT_S16;
    frame->sample_rate = codec->sample_rate = MOVIE_SOUND_HZ;
    frame->ch_layout = codec->ch_layout = (AVChannelLayout)AV_CHANNEL_LAYOUT_STEREO;
    codec->time_base = (AVRational){1, MOVIE_SOUND_HZ};
    codec->bit_rate = SOUND_BITS_PER_S;
    if (!start_encoder(writer, &writer->sound, error))
        return false;
    frame->nb_samples = codec->frame_size ? codec->frame_size : PCM_BLOCK_FRAMES;
    return check(writer, av_frame_get_buffer(frame, 0), error) &&
           check(writer,
                 swr_alloc_set_opts2(&writer->resampler, &codec->ch_layout, codec->sample_fmt,
                                     MOVIE_SOUND_HZ, &codec->ch_layout, AV_SAMPLE_FMT_S16,
                                     MOVIE_SOUND_HZ, 0, NULL),
                 error) &&
           check(writer, swr_init(writer->resampler), error);
}

static bool open_output(MovieWriter *writer, Error *error) {
    const AVOutputFormat *kind = av_guess_format(NULL, writer->path.text, NULL);
    if (!kind)
        return error_set(error, "%s: not a kind of video that FFmpeg knows; try .mp4",
                         writer->path.text);
    bool in_place = kind->flags & AVFMT_NOFILE;
    if (!file_draft_open(&writer->draft, writer->path.text, error))
        return false;
    /* FFmpeg does not report a playlist that it cannot write, so the draft was a trial. */
    if (in_place)
        file_draft_discard(&writer->draft);
    Path url = !in_place && writer->draft.temporary.text[0]
                   ? ffmpeg_url(writer->draft.temporary.text)
                   : path_absolute(writer->path.text);
    if (!check(writer, avformat_alloc_output_context2(&writer->format, kind, NULL, url.text),
               error))
        return false;
    /* A playlist keeps every segment, and an MP4 can play before it has all arrived. */
    av_opt_set(writer->format, "hls_playlist_type", "event", AV_OPT_SEARCH_CHILDREN);
    av_opt_set(writer->format, "movflags", "+faststart", AV_OPT_SEARCH_CHILDREN);
    return in_place ||
           check(writer, avio_open(&writer->format->pb, url.text, AVIO_FLAG_WRITE), error);
}

static void free_encoder(Encoder *encoder) {
    avcodec_free_context(&encoder->codec);
    av_frame_free(&encoder->frame);
}

static void writer_free(MovieWriter *writer) {
    if (writer->format)
        avio_closep(&writer->format->pb);
    avformat_free_context(writer->format);
    file_draft_discard(&writer->draft);
    free_encoder(&writer->video);
    free_encoder(&writer->sound);
    av_packet_free(&writer->packet);
    sws_freeContext(writer->scaler);
    swr_free(&writer->resampler);
    free(writer);
}

static MovieWriter *writer_open(const char *path, MovieFormat format, Error *error) {
    av_log_set_level(AV_LOG_QUIET);
    MovieWriter *writer = memory_alloc(1, sizeof *writer);
    *writer =
        (MovieWriter){path_format("%s", path), .packet = av_packet_alloc(), .width = format.width};
    if (open_output(writer, error) && (format.width == 0 || open_video(writer, format, error)) &&
        open_sound(writer, error) &&
        check(writer, avformat_write_header(writer->format, NULL), error))
        return writer;
    writer_free(writer);
    return NULL;
}

/* Sends a frame, or NULL at the end, and writes whatever comes out. */
static bool encode(MovieWriter *writer, const Encoder *encoder, const AVFrame *frame,
                   Error *error) {
    int status = avcodec_send_frame(encoder->codec, frame);
    while (status >= 0 && (status = avcodec_receive_packet(encoder->codec, writer->packet)) >= 0) {
        if (encoder == &writer->video)
            writer->packet->duration = 1;
        av_packet_rescale_ts(writer->packet, encoder->codec->time_base, encoder->stream->time_base);
        writer->packet->stream_index = encoder->stream->index;
        status = av_interleaved_write_frame(writer->format, writer->packet);
    }
    return status == AVERROR(EAGAIN) || status == AVERROR_EOF || check(writer, status, error);
}

static bool writer_picture(MovieWriter *writer, const void *rgba, Error *error) {
    AVFrame *frame = writer->video.frame;
    if (!frame)
        return true;
    if (!check(writer, av_frame_make_writable(frame), error))
        return false;
    sws_scale(writer->scaler, (const uint8_t *const[4]){rgba}, (const int[4]){4 * writer->width}, 0,
              frame->height, frame->data, frame->linesize);
    bool ok = encode(writer, &writer->video, frame, error);
    frame->pts++;
    return ok;
}

/* Encodes blocks while at least `least` frames wait. A short last block is padded with silence. */
static bool drain_sound(MovieWriter *writer, int least, Error *error) {
    AVFrame *frame = writer->sound.frame;
    while (swr_get_delay(writer->resampler, MOVIE_SOUND_HZ) >= least) {
        if (!check(writer, av_frame_make_writable(frame), error))
            return false;
        av_samples_set_silence(frame->data, 0, frame->nb_samples, 2, frame->format);
        if (!check(writer,
                   swr_convert(writer->resampler, frame->data, frame->nb_samples,
                               (const uint8_t *[]){frame->data[0]}, 0),
                   error) ||
            !encode(writer, &writer->sound, frame, error))
            return false;
        frame->pts += frame->nb_samples;
    }
    return true;
}

static bool writer_sound(MovieWriter *writer, const int16_t *stereo, int frames, Error *error) {
    const AVFrame *frame = writer->sound.frame;
    return !frame || (check(writer,
                            swr_convert(writer->resampler, NULL, 0,
                                        (const uint8_t *[]){(const uint8_t *)stereo}, frames),
                            error) &&
                      drain_sound(writer, frame->nb_samples, error));
}

static bool writer_finish(MovieWriter *writer, Error *error) {
    return (!writer->video.codec || encode(writer, &writer->video, NULL, error)) &&
           (!writer->sound.codec ||
            (drain_sound(writer, 1, error) && encode(writer, &writer->sound, NULL, error))) &&
           check(writer, av_write_trailer(writer->format), error) &&
           check(writer, avio_closep(&writer->format->pb), error) &&
           (!writer->draft.stream || file_draft_commit(&writer->draft, error));
}

const WriterCalls writer_calls = {writer_open, writer_picture, writer_sound, writer_finish,
                                  writer_free};
