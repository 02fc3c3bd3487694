#include "core/text/Interactions.h"

#include "core/support/Text.h"

#include <QSet>

namespace tickmark {
namespace {

struct Activity
{
    double posts = 0;
    double comments = 0;
    double signedPosts = 0;
    QSet<QString> authors;

    [[nodiscard]] double authorCount() const
    {
        return posts > 0 && authors.isEmpty() ? missing : double(authors.size());
    }
    [[nodiscard]] double postsPerAuthor() const
    {
        return authors.isEmpty() ? missing : signedPosts / authorCount();
    }
};

} // namespace

QStringList interactionNames()
{
    return {tr("analyses"),
            tr("news items"),
            tr("messages"),
            tr("comments on analyses"),
            tr("comments on news"),
            tr("comments on messages"),
            tr("authors of analyses"),
            tr("authors of messages"),
            tr("analyses per author"),
            tr("messages per author"),
            tr("followers")};
}

std::array<double, interactionCount> interactionsOf(const Documents& documents, int row)
{
    Activity analyses, news, messages;
    double followers = missing;
    for (const int index : documents.of(row, Channel::Posts)) {
        const TextDocument& post = documents.at(index);
        Activity& briefer = post.kind == DocumentKind::News ? news : messages;
        Activity& activity = post.kind == DocumentKind::Analysis ? analyses : briefer;
        ++(post.isReply ? activity.comments : activity.posts);
        if (!post.isReply && !post.author.isEmpty()) {
            ++activity.signedPosts;
            activity.authors << post.author;
        }
        followers = std::fmax(followers, post.followers);
    }
    std::array values{analyses.posts,
                      news.posts,
                      messages.posts,
                      analyses.comments,
                      news.comments,
                      messages.comments,
                      analyses.authorCount(),
                      messages.authorCount(),
                      analyses.postsPerAuthor(),
                      messages.postsPerAuthor(),
                      followers};
    if (documents.of(row, Channel::Posts).empty())
        values.fill(missing);
    return values;
}

} // namespace tickmark
