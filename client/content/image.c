#include "client/content/image.h"

#include <SDL_image.h>
#include <string.h>

#include "common/base/file.h"
#include "common/base/limits.h"
#include "common/base/memory.h"

enum { MAX_FILE_BYTES = 5 * LIMIT_IMAGE_PIXELS * LIMIT_IMAGE_PIXELS, JPEG_QUALITY = 85 };

/* What a file says of itself. SDL_image allocates whatever a header claims, and takes a truncated
 * TGA or JPEG for a whole one, so both are checked first. */
typedef struct {
    const char *type;
    uint64_t width, height;
    bool truncated;
} Header;

static uint64_t big_endian(Reader *reader, int size) {
    uint64_t value = 0;
    for (int i = 0; i < size; i++)
        value = value << 8 | reader_uint(reader, 1);
    return value;
}

static Header png_header(Reader reader) {
    reader_take(&reader, 16);
    Header header = {"PNG", big_endian(&reader, 4)};
    header.height = big_endian(&reader, 4);
    header.truncated = reader.failed;
    return header;
}

static Header bmp_header(Reader reader) {
    reader_take(&reader, 14);
    int size = reader_uint(&reader, 4) == 12 ? 2 : 4;
    Header header = {"BMP", reader_uint(&reader, size)};
    header.height = (uint64_t)llabs((int32_t)reader_uint(&reader, size)); /* negative: top first */
    header.truncated = reader.failed;
    return header;
}

static Header jpeg_header(Reader reader) {
    enum { START_OF_SCAN = 0xda, HUFFMAN_TABLE = 0xc4 };
    Header header = {"JPG"};
    reader_take(&reader, 2);
    for (uint64_t marker = 0; marker != START_OF_SCAN && !reader.failed;) {
        do
            marker = reader_uint(&reader, 1);
        while (marker == 0xff);
        Reader segment = reader;
        reader_take(&reader, big_endian(&reader, 2) - 2);
        if (marker >= 0xc0 && marker <= 0xcb && marker != HUFFMAN_TABLE && !header.width) {
            reader_take(&segment, 3);
            header.height = big_endian(&segment, 2);
            header.width = big_endian(&segment, 2);
        }
    }
    header.truncated = reader.failed || !memmem(reader.rest.data, reader.rest.size, "\xff\xd9", 2);
    return header;
}

/* TGA has no signature, so a header that makes no sense means some other kind of file. */
static Header tga_header(Reader reader) {
    enum { RUN_LENGTH = 8 };
    uint64_t id_size = reader_uint(&reader, 1), has_palette = reader_uint(&reader, 1);
    uint64_t kind = reader_uint(&reader, 1), colour_kind = kind & ~(uint64_t)RUN_LENGTH;
    reader_take(&reader, 2);
    uint64_t palette_size = reader_uint(&reader, 2);
    palette_size *= has_palette * ((reader_uint(&reader, 1) + 7) / 8);
    reader_take(&reader, 4);
    Header header = {"TGA", reader_uint(&reader, 2)};
    header.height = reader_uint(&reader, 2);
    uint64_t pixel_size = (reader_uint(&reader, 1) + 7) / 8;
    if (has_palette > 1 || colour_kind < 1 || colour_kind > 3 || pixel_size < 1 || pixel_size > 4)
        return (Header){0};
    reader_take(&reader, 1 + id_size + palette_size);
    uint64_t pixels = header.width * header.height;
    if (!(kind & RUN_LENGTH))
        reader_take(&reader, pixels * pixel_size);
    for (uint64_t done = 0; kind & RUN_LENGTH && done < pixels && !reader.failed;) {
        uint64_t packet = reader_uint(&reader, 1), count = (packet & 0x7f) + 1;
        reader_take(&reader, (packet & 0x80 ? 1 : count) * pixel_size);
        done += count;
    }
    header.truncated = reader.failed;
    return header;
}

static Header read_header(Bytes bytes) {
    static const struct {
        const char *signature;
        Header (*read)(Reader reader);
    } formats[] = {{"\x89PNG", png_header}, {"BM", bmp_header}, {"\xff\xd8", jpeg_header}};
    for (int i = 0; i < COUNT_OF(formats); i++) {
        size_t length = strlen(formats[i].signature);
        if (bytes.size >= length && memcmp(bytes.data, formats[i].signature, length) == 0)
            return formats[i].read((Reader){bytes});
    }
    return tga_header((Reader){bytes});
}

uint64_t image_count_pixels(Bytes bytes) {
    Header header = read_header(bytes);
    return header.width * header.height;
}

Image image_create(int width, int height) {
    return (Image){width, height, memory_alloc((size_t)width * height, sizeof(Rgba))};
}

void image_free(Image *image) {
    free(image->pixels);
    *image = (Image){0};
}

static SDL_Surface *as_surface(const Image *image) {
    return SDL_CreateRGBSurfaceWithFormatFrom(image->pixels, image->width, image->height, 32,
                                              image->width * 4, SDL_PIXELFORMAT_RGBA32);
}

bool image_decode(Bytes bytes, Image *image, Error *error) {
    Header header = read_header(bytes);
    if (!header.type)
        return error_set(error, "not a BMP, TGA, PNG or JPEG image");
    if (header.width > LIMIT_IMAGE_PIXELS || header.height > LIMIT_IMAGE_PIXELS)
        return error_set(error, "the image is %llu x %llu, and the limit is %d x %d",
                         (unsigned long long)header.width, (unsigned long long)header.height,
                         LIMIT_IMAGE_PIXELS, LIMIT_IMAGE_PIXELS);
    if (header.truncated)
        return error_set(error, "the %s image is cut short", header.type);
    if (!header.width || !header.height)
        return error_set(error, "the %s image has no pixels", header.type);

    SDL_Surface *decoded =
        IMG_LoadTyped_RW(SDL_RWFromConstMem(bytes.data, (int)bytes.size), 1, header.type);
    if (!decoded)
        return error_set(error, "the %s image is broken: %s", header.type, IMG_GetError());
    *image = image_create(decoded->w, decoded->h);
    SDL_Surface *converted = as_surface(image);
    SDL_SetSurfaceBlendMode(decoded, SDL_BLENDMODE_NONE);
    SDL_BlitSurface(decoded, NULL, converted, NULL);
    SDL_FreeSurface(converted);
    SDL_FreeSurface(decoded);
    return true;
}

bool image_load(const char *path, Image *image, Error *error) {
    Buffer contents = {0};
    bool loaded =
        file_read(path, MAX_FILE_BYTES, &contents, error) &&
        (image_decode(buffer_bytes(&contents), image, error) || error_prefix(error, "%s", path));
    buffer_free(&contents);
    return loaded;
}

bool image_is_named(const char *path) {
    static const char *const extensions[] = {".bmp", ".tga", ".png", ".jpg", ".jpeg"};
    for (int i = 0; i < COUNT_OF(extensions); i++)
        if (path_has_extension(path, extensions[i]))
            return true;
    return false;
}

bool image_save(const Image *image, const char *path, Error *error) {
    FileDraft draft;
    if (!file_draft_open(&draft, path, error))
        return false;
    SDL_Surface *surface = as_surface(image);
    SDL_RWops *stream = SDL_RWFromFP(draft.stream, SDL_FALSE);
    bool is_jpeg = path_has_extension(path, ".jpg") || path_has_extension(path, ".jpeg");
    int status = is_jpeg ? IMG_SaveJPG_RW(surface, stream, 1, JPEG_QUALITY)
                         : IMG_SavePNG_RW(surface, stream, 1);
    SDL_FreeSurface(surface);
    if (status == 0)
        return file_draft_commit(&draft, error);
    file_draft_discard(&draft);
    return error_set(error, "%s: %s", path, IMG_GetError());
}
