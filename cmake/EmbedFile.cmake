# Writes OUTPUT, a source file whose FUNCTION returns the bytes of INPUT.
file(READ ${INPUT} bytes HEX)
string(LENGTH "${bytes}" digits)
math(EXPR size "${digits} / 2")
string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
file(WRITE ${OUTPUT} "#include <string_view>
namespace cuda_err::embedded {
std::string_view ${FUNCTION}() { return {\"${bytes}\", ${size}}; }
}
")
