/* An image times a colour, with no light: sprites, ribbons, lines and the canvas. */

uniform vec4 matrix[4];
uniform sampler2D first_image;

VARYING vec2 uv;
VARYING vec4 color;

#ifdef VERTEX

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec2 vertex_uv;
layout(location = 2) in vec4 vertex_color;

void main() {
    gl_Position = mat4(matrix[0], matrix[1], matrix[2], matrix[3]) * vec4(vertex_position, 1.0);
    uv = vertex_uv;
    color = vertex_color;
}

#else

void main() {
#ifdef STANDARD
    fragment = texture(first_image, uv) * color;
#else
    fragment = color;
#endif
}

#endif
