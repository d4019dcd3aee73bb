"""The list of the Bot API methods that the stand-in has."""

from collections.abc import Callable
from typing import Any

from bot.playground.stand_in import bot_methods, chat_methods, message_methods
from bot.playground.stand_in.wire import Parameters
from bot.playground.stand_in.world import World

# The name under which the fetching of a file is logged and can be made to fail.
DOWNLOAD = "download"

METHODS: dict[str, Callable[[World, Parameters], Any]] = {
    "getMe": bot_methods.get_me,
    "getUpdates": bot_methods.get_updates,
    "setWebhook": bot_methods.set_webhook,
    "deleteWebhook": bot_methods.delete_webhook,
    "getWebhookInfo": bot_methods.get_webhook_info,
    "setMyCommands": bot_methods.set_my_commands,
    "getMyDescription": bot_methods.get_my_description,
    "setMyDescription": bot_methods.set_my_description,
    "getMyShortDescription": bot_methods.get_my_short_description,
    "setMyShortDescription": bot_methods.set_my_short_description,
    "getMyDefaultAdministratorRights": bot_methods.get_my_default_administrator_rights,
    "setMyDefaultAdministratorRights": bot_methods.set_my_default_administrator_rights,
    "sendMessage": message_methods.send_message,
    "sendPhoto": message_methods.send_photo,
    "sendDocument": message_methods.send_document,
    "copyMessage": message_methods.copy_message,
    "getFile": message_methods.get_file,
    "editMessageText": message_methods.edit_message_text,
    "editMessageCaption": message_methods.edit_message_caption,
    "editMessageReplyMarkup": message_methods.edit_message_reply_markup,
    "deleteMessage": message_methods.delete_message,
    "deleteMessages": message_methods.delete_messages,
    "setMessageReaction": message_methods.set_message_reaction,
    "answerCallbackQuery": message_methods.answer_callback_query,
    "pinChatMessage": chat_methods.pin_chat_message,
    "unpinChatMessage": chat_methods.unpin_chat_message,
    "getChat": chat_methods.get_chat,
    "getChatMember": chat_methods.get_chat_member,
    "getChatMemberCount": chat_methods.get_chat_member_count,
    "getChatAdministrators": chat_methods.get_chat_administrators,
    "leaveChat": chat_methods.leave_chat,
    "createForumTopic": chat_methods.create_forum_topic,
    "closeForumTopic": chat_methods.close_forum_topic,
    "reopenForumTopic": chat_methods.reopen_forum_topic,
    "deleteForumTopic": chat_methods.delete_forum_topic,
}
