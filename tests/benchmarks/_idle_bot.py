"""The least that a discord.py bot can be: one command, no intents. The baseline for memory."""

import os

import discord
import yarl

client = discord.Client(intents=discord.Intents.none(), allowed_mentions=discord.AllowedMentions.none())
tree = discord.app_commands.CommandTree(client)


@tree.command(description="Says nothing of interest")
async def help(interaction: discord.Interaction) -> None:
    await interaction.response.send_message("Nothing.")


if __name__ == "__main__":
    discord.http.Route.BASE = os.environ["DISCORD_API_URL"]
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DISCORD_GATEWAY_URL"])
    client.setup_hook = tree.sync
    client.run(os.environ["DISCORD_TOKEN"])
