#pragma once

#include "core/statements/Column.h"

namespace tickmark {

/// Project files store these numbers.
enum class DocumentKind {
    Filing = 0, ///< Management's own account of a period: an MD&A, or a letter to shareholders.
    Analysis = 1,
    News = 2,
    Message = 3,
    Disclosure = 4, ///< Marks the day on which a fraud became public. Its text is never modelled.
};

/// A filing or a post. Its text is plain, whatever it looks like.
struct TextDocument
{
    DocumentKind kind = DocumentKind::Message; ///< Of a reply: the kind of the post that began its thread.
    bool isReply = false;
    bool isStub = false;   ///< A filing that only refers elsewhere.
    QStringList companies; ///< Names or tickers. A post may be about several.
    QDate date;            ///< When it was posted or filed.
    QDate periodEnd;
    int year = noYear; ///< The fiscal year, where that is stated.
    QString author;
    double followers = missing;
    int line = 0; ///< The file's row or record number, or 0.
    QString text;

    [[nodiscard]] bool isPost() const
    {
        return kind != DocumentKind::Filing && kind != DocumentKind::Disclosure;
    }
};

/// Words in lower case. One that ends in * stands for all that begin so.
struct WordList
{
    QString id;
    QStringList words;
};

/// The texts that one source brought.
struct SourceTexts
{
    std::vector<TextDocument> documents;
    std::vector<std::pair<QString, QString>> aliases; ///< Two names of one company, such as name and ticker.
    std::vector<WordList> wordLists;                  ///< Each takes the place of the earlier one of its id.
};

} // namespace tickmark
