#include "text/document_builder.hpp"

#include <algorithm>
#include <bit>
#include <string>

#include "text/byte_block.hpp"
#include "text/characters.hpp"
#include "text/terminal_noise.hpp"
#include "util/ascii.hpp"
#include "util/utf8.hpp"

namespace cuda_err::text {

void DocumentBuilder::start() {
  size_ = 0;
  kind_ = SpanKind::prose;
  document_.spans.clear();
  document_.quotes.clear();
  document_.code_blocks = document_.links = document_.images = 0;
}

const Document& DocumentBuilder::finish() {
  if (size_ > 0 && is_space(last())) --size_;
  for (std::size_t i = document_.spans.size(); i > 0 && document_.spans[i - 1].end > size_; --i) {
    Span& span = document_.spans[i - 1];
    span.end = static_cast<std::uint32_t>(size_);
    span.begin = std::min(span.begin, span.end);
  }
  close_span();

  reserve(0);
  std::fill_n(&text_[size_], Document::padding, ' ');
  if (folded_.size() < text_.size()) folded_.resize(text_.size());
  const char* from = text_.data();
  char* to = folded_.data();
  for (std::size_t at = 0, end = size_; at < end; at += block_size) {
    const ByteBlock block = load_block(from + at);
    const ByteBlock upper = (block >= 'A') & (block <= 'Z');
    store_block(to + at, block ^ (upper & ('a' ^ 'A')) ^ ((block == '\n') & ('\n' ^ ' ')));
  }
  std::fill_n(to + size_, Document::padding, ' ');
  document_.text = {from, size_};
  document_.folded = {to, size_};
  return document_;
}

void DocumentBuilder::append(std::string_view text) {
  while (!(text = append_until_markup(text)).empty()) {
    push(text.front());
    text.remove_prefix(1);
  }
}

std::string_view DocumentBuilder::append_until_markup(std::string_view html) {
  while (!html.empty() && html.front() != '<' && html.front() != '&') {
    if (html.front() == '\n') {
      line_break();
      html.remove_prefix(1);
      continue;
    }
    const std::size_t before = html.size();
    copy_ordinary_bytes(html);
    if (html.size() == before) append_special(html);
  }
  return html;
}

std::string_view DocumentBuilder::append_entity(std::string_view html) {
  const Entity entity = parse_entity(html).value_or(Entity{'&', 1});
  if (entity.character > ' ' && entity.character <= '~') {
    push(static_cast<char>(entity.character));
  } else {
    std::string bytes;
    append_character(bytes, entity.character);
    append(bytes);
  }
  return html.substr(entity.length);
}

// Copies whole blocks until one holds a byte that needs thought, then keeps the part before it.
void DocumentBuilder::copy_ordinary_bytes(std::string_view& text) {
  reserve(text.size());
  std::uint32_t after_space = is_space(last()) ? 1 : 0;
  const char* from = text.data();
  const char* const end = from + text.size();
  char* to = &text_[size_];
  std::size_t ordinary = block_size;
  while (ordinary == block_size) {
    ByteBlock block{};  // the zeros after a short block end the loop
    if (const auto left = static_cast<std::size_t>(end - from); left >= block_size) {
      block = load_block(from);
    } else {
      std::memcpy(&block, from, left);
    }
    store_block(to, block);
    const std::uint32_t spaces = to_bits(block == ' ');
    const std::uint32_t special = to_bits((block < ' ') | (block == '<') | (block == '&') |
                                          (block == '[') | (block == 0x7F)) |
                                  (spaces & (spaces << 1 | after_space));
    after_space = spaces >> (block_size - 1);
    if (special != 0) ordinary = std::countr_zero(special);
    from += ordinary;
    to += ordinary;
  }
  size_ = static_cast<std::size_t>(to - text_.data());
  text = {from, static_cast<std::size_t>(end - from)};
}

void DocumentBuilder::append_special(std::string_view& text) {
  std::size_t length = 1;
  switch (text.front()) {
    case ' ':
    case '\t':
      space();
      while (length < text.size() && text[length] == ' ') ++length;
      break;
    case '\r':
    case '\v':
    case '\f': line_break(); break;
    case '\x1B': length = escape_sequence_length(text); break;
    case '[':
      length = std::max<std::size_t>(bracket_noise_length(text), 1);
      if (length == 1) push('[');
      break;
    default:
      if ((text.front() & 0x80) != 0) return append_wide_character(text);
  }
  text.remove_prefix(length);
}

void DocumentBuilder::append_wide_character(std::string_view& text) {
  const char32_t character = take_character(text);
  // An ESC often survives pasting only as U+FFFD.
  if (character == replacement_character && text.starts_with('[') &&
      bracket_noise_length(text) > 0) {
    return;
  }
  std::string bytes;
  append_character(bytes, character);
  for (const char c : as_typed(character).value_or(bytes)) {
    if (c == ' ') {
      space();
    } else if (c == '\n') {
      line_break();
    } else {
      push(c);
    }
  }
}

void DocumentBuilder::grow(std::size_t more) {
  text_.resize(std::max(size_ + more + Document::padding, text_.size() + text_.size() / 2));
}

void DocumentBuilder::set_kind(SpanKind kind) {
  if (kind == kind_) return;
  close_span();
  kind_ = kind;
}

void DocumentBuilder::close_span() {
  const std::uint32_t begin = document_.spans.empty() ? 0 : document_.spans.back().end;
  if (begin < size_) document_.spans.push_back({begin, static_cast<std::uint32_t>(size_), kind_});
}

void DocumentBuilder::add_empty_span(SpanKind kind) {
  close_span();
  const auto here = static_cast<std::uint32_t>(size_);
  document_.spans.push_back({here, here, kind});
}

void DocumentBuilder::add_link_preview() {
  space();
  add_empty_span(SpanKind::link_preview);
  count_link();
}

void DocumentBuilder::add_quoted_post(QuoteSource source) {
  line_break();
  add_empty_span(SpanKind::quoted_post);
  document_.quotes.push_back(source);
}

}  // namespace cuda_err::text
