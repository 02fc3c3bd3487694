#pragma once

#include "core/statements/Source.h"

namespace tickmark {

// The blobs of the table `sources`. Each unpack function returns false where the bytes are not sound.

[[nodiscard]] QByteArray packRows(const Source& source);
[[nodiscard]] bool unpackRows(const QByteArray& bytes, Source& source);
/// The companies' codes, and each row's basis and kind of period. Unpack the rows first.
[[nodiscard]] QByteArray packDetails(const Source& source);
[[nodiscard]] bool unpackDetails(const QByteArray& bytes, Source& source);
[[nodiscard]] QByteArray packClientLines(const Source& source);
[[nodiscard]] bool unpackClientLines(const QByteArray& bytes, Source& source);

} // namespace tickmark
