#include "core/import/formats/Encoding.h"

#include "core/support/Text.h"

#include <QRegularExpression>

#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>

namespace tickmark::importing {
namespace {

/// What an XML declaration names, if the bytes start with one.
QString declaredEncoding(const QByteArray& bytes)
{
    constexpr int longestDeclaration = 200;
    static const QRegularExpression declaration(R"(^<\?xml[^>]*\bencoding\s*=\s*["']([\w.-]+))");
    return declaration.match(QString::fromLatin1(bytes.left(longestDeclaration))).captured(1).toUpper();
}

QString detectEncoding(const QByteArray& bytes)
{
    if (const QString declared = declaredEncoding(bytes); !declared.isEmpty() && !declared.startsWith("UTF"))
        return declared;
    if (!bytes.contains('\0') && bytes.isValidUtf8())
        return "UTF-8";
    // ICU looks at the start of its text, so it is shown the lines that are not plain ASCII, wherever they
    // stand.
    constexpr int sampleSize = 1 << 16;
    QByteArray sample = bytes.contains('\0') ? bytes.left(sampleSize) : QByteArray();
    for (qsizetype start = 0; start < bytes.size() && sample.size() < sampleSize && !sample.contains('\0');) {
        const qsizetype wide =
            std::find_if(bytes.begin() + start, bytes.end(), [](char byte) { return quint8(byte) > 0x7f; }) -
            bytes.begin();
        const qsizetype first = std::max(start, bytes.lastIndexOf('\n', wide) + 1);
        start = bytes.indexOf('\n', wide) < 0 ? bytes.size() : bytes.indexOf('\n', wide) + 1;
        sample += wide < bytes.size() ? bytes.sliced(first, start - first) : QByteArray();
    }
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
    ucsdet_setText(detector.getAlias(), sample.constData(), int32_t(sample.size()), &status);
    const UCharsetMatch* match = ucsdet_detect(detector.getAlias(), &status);
    return match ? ucsdet_getName(match, &status) : "";
}

} // namespace

Result<DecodedText> decodeText(const QByteArray& bytes, const QString& encoding)
{
    DecodedText text{bytes, encoding.isEmpty() ? detectEncoding(bytes) : encoding};
    UErrorCode status = U_ZERO_ERROR;
    if (text.encoding != "UTF-8") {
        const QByteArray name = text.encoding.toLatin1();
        const auto convert = [&] {
            status = U_ZERO_ERROR;
            return ucnv_convert("UTF-8", name.constData(), text.utf8.data(), int32_t(text.utf8.size()),
                                bytes.constData(), int32_t(bytes.size()), &status);
        };
        text.utf8.resize(convert());
        if (status == U_BUFFER_OVERFLOW_ERROR)
            convert();
    }
    if (text.encoding.isEmpty() || U_FAILURE(status) || text.utf8.contains('\0') ||
        (!encoding.isEmpty() && !text.utf8.isValidUtf8()))
        return Error{{},
                     encoding.isEmpty()
                         ? tr("This is not text, a workbook or any other format that can be read.")
                         : tr("The file cannot be read as %1.").arg(encoding),
                     tr("Save it as XLSX or as CSV in UTF-8, or name its encoding."),
                     Setting::Encoding};
    if (text.utf8.startsWith("\xef\xbb\xbf"))
        text.utf8.remove(0, 3);
    return text;
}

} // namespace tickmark::importing
