#include "core/import/formats/Encoding.h"

#include "core/support/Text.h"

#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>

namespace tickmark::importing {
namespace {

QString detectEncoding(const QByteArray& bytes)
{
    if (!bytes.contains('\0') && bytes.isValidUtf8())
        return "UTF-8";
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
    ucsdet_setText(detector.getAlias(), bytes.constData(),
                   int32_t(std::min<qsizetype>(bytes.size(), 1 << 20)), &status);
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
                     tr("Save it as XLSX or as CSV in UTF-8, or name its encoding (--encoding).")};
    if (text.utf8.startsWith("\xef\xbb\xbf"))
        text.utf8.remove(0, 3);
    return text;
}

} // namespace tickmark::importing
