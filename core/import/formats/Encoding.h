#pragma once

#include "core/support/Result.h"

#include <QByteArray>

namespace tickmark::importing {

struct DecodedText
{
    QByteArray utf8; ///< Without a byte-order mark.
    QString encoding;
};

/// Converts text from `encoding`, or from the one that ICU detects where that is empty.
Result<DecodedText> decodeText(const QByteArray& bytes, const QString& encoding);

} // namespace tickmark::importing
