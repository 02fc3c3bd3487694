#include "core/statements/CompanyNames.h"

#include <QRegularExpression>

namespace tickmark {

QString companyKey(const QString& name)
{
    QString key;
    for (const QChar letter : name.normalized(QString::NormalizationForm_KC)) {
        const bool separatesDigits = !key.isEmpty() && key.back().isDigit() && !letter.isLetterOrNumber();
        if (separatesDigits)
            key += '.';
        else if (letter.isLetterOrNumber() && !(key.isEmpty() && letter == '0'))
            key += letter.toCaseFolded();
    }
    return key.isEmpty() ? name : key;
}

QString looseCompanyKey(QString name)
{
    static const QRegularExpression dressing(
        R"(^the\s+|[/\\][a-z]{2}[/\\]?\s*$|\b(inc|incorporated|corp|corporation|co|company|ltd|limited|plc|llc|llp|pty|pvt|gmbh)\b)",
        QRegularExpression::CaseInsensitiveOption);
    return companyKey(name.remove(dressing));
}

} // namespace tickmark
